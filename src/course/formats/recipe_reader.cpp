#include "course/formats/recipe_reader.hpp"

#include "core/text.hpp"
#include "core/tokens.hpp"
#include "course/expression.hpp"
#include "course/formats/declarations.hpp"
#include "course/param_values.hpp"
#include "results/counters.hpp"

namespace gpulab {
namespace {

constexpr std::size_t most_entries = 64;  // Of each list in a lab.json.

std::pair<std::string, std::string> usual_range(ElementType type) {
  if (is_real(type)) return {"-1", "1"};
  if (type == ElementType::u8) return {"0", "255"};
  return {type == ElementType::i32 || type == ElementType::i64 ? "-100" : "0", "100"};
}

class RecipeReader {
 public:
  RecipeReader(const Node& root, const LabFolder& folder, const Commons& commons, LabSpec& lab)
      : root_(root), folder_(folder), commons_(commons), lab_(lab) {}

  void read() {
    const std::vector<Node> sizes = root_.required("sizes").members();
    if (sizes.empty() || sizes.size() > 3)
      root_["sizes"].refuse("it needs one size, or rows and columns, or those and a depth");
    for (const Node& size : sizes) add_size(size);
    for (const Node& param : few(root_["params"].members())) add_param(param);
    for (const Node& variant : few(root_["variants"].items())) add_variant_spec(variant);
    if (!root_.has("variants") && folder_.files.contains("solution.cu")) add_solution();
    drop_unused_geometry();

    for (const Node& buffer : few(root_.required("buffers").members())) add_buffer(buffer);
    if (std::ranges::none_of(recipe_.buffers, &BufferRecipe::is_checked))
      root_["buffers"].refuse("it needs an output, or there is nothing to check");
    recipe_.requirements = requirements_of(root_["requires"], for_problem());
    recipe_.bytes = checked(root_["bytes"], for_problem());
    recipe_.flops = checked(root_["flops"], for_problem());
    if (folder_.files.contains("starter.cu"))
      recipe_.launches = launches_of(root_.required("launches"), for_launches({}));
    for (std::size_t k = 0; k < lab_.variants.size(); ++k) describe_variant(k);
    read_watched();
    read_reference();
    lab_.recipe = recipe_;
  }

 private:
  static std::vector<Node> few(std::vector<Node> entries) {
    if (entries.size() > most_entries)
      entries[most_entries].refuse("a lab may have at most {} of these", most_entries);
    return entries;
  }

  void add_size(const Node& node) {
    node.required("emulator_default");
    add_param(node);
    ParamSpec& size = lab_.params.back();
    if (size.type != ParamType::integer) node.refuse("a size is a whole number");
    size.min = std::max(size.min, 1.0);
    recipe_.extents.push_back(size.name);
  }

  void add_param(const Node& node) {
    node.allow_only({"type", "help", "min", "max", "allowed", "default", "emulator_default",
                     "small_card_default"});
    const std::string& name = node.key();
    if (!is_identifier(replace_all(name, "-", "_")) || name != lowercase(name) || name[0] == '-')
      node.refuse("its name becomes a flag, so use lower-case letters, digits and hyphens");
    if (name == "grid" || name == "shared" || lab_.param(name) != nullptr)
      node.refuse("the name '{}' is taken", name);
    const ParamSpec& param = lab_.params.emplace_back(read_param(name, node, commons_));
    const bool may_be_shape = name == "block" || name == "tile";
    if (param.type > ParamType::number && !(may_be_shape && param.type == ParamType::shape))
      node["type"].refuse("choose integer or number");
    if (param.gpu_default.empty()) node.required("default");
    for (const auto& [key, text] : {std::pair{"default", param.gpu_default},
                                    {"small_card_default", param.small_card_default},
                                    {"emulator_default", param.emulator_default}}) {
      const std::string& typed = text;
      if (!typed.empty()) node[key].located([&] { parse_sweep(param, typed); });
    }
  }

  void add_variant_spec(const Node& node) {
    node.allow_only({"id", "summary", "params", "launches", "requires", "min_capability",
                     "emulable", "demonstrates", "private"});
    const std::string id = node.required("id").text();
    node["id"].located([&] { require_lab_id(id); });
    if (id == "yours" || std::ranges::count(lab_.variants, id, &VariantSpec::id) > 0)
      node["id"].refuse("the name '{}' is taken", id);
    if (!folder_.files.contains(id + ".cu")) {
      if (id == "solution" || node["private"].value_or(false)) return;
      node["id"].refuse("there is no file {}", folder_.path_of(id + ".cu"));
    }

    std::vector<std::string> tunable;
    for (const ParamSpec& param : std::span(lab_.params).subspan(recipe_.extents.size()))
      tunable.push_back(param.name);
    for (const Node& name : node["params"].items())
      name.require_among(name.text(), tunable, "parameter");
    lab_.variants.push_back(
        {.id = id,
         .summary = node["summary"].value_or(id),
         .params = node["params"].value_or<std::vector<std::string>>({}),
         .source = folder_.is_built_in ? lab_.id + "/" + id + ".cu" : folder_.path_of(id + ".cu"),
         .min_capability = node["min_capability"].value_or(75),
         .emulable = node["emulable"].value_or(true),
         .demonstrates = node["demonstrates"].as<std::optional<FindingKind>>()});
    variant_nodes_.push_back(node);
  }

  // With no list of variants, the solution is the only one.
  void add_solution() {
    solution_entry_ = {{"id", "solution"}, {"summary", "the model answer"}};
    for (const char* name : {"block", "tile"}) {
      if (lab_.param(name) != nullptr) solution_entry_["params"] += name;
    }
    add_variant_spec({solution_entry_, folder_.path_of(lab_file)});
  }

  // These never state the problem: a learner's header has its own.
  void drop_unused_geometry() {
    std::erase_if(lab_.params, [&](const ParamSpec& param) {
      return (param.name == "block" || param.name == "tile") &&
             find(lab_.problem({{param.name}}), param.name) != nullptr;
    });
  }

  void add_buffer(const Node& node) {
    const auto roles = names_of(BufferRole{});
    node.allow_only({"input", "output", "updated", "scratch", "range", "starts", "tolerance",
                     "relative_tolerance"});
    const auto is_given = [&](std::string_view role) { return node.has(std::string(role)); };
    if (std::ranges::count_if(roles, is_given) != 1)
      node.refuse(
          R"(it needs one of input, output, updated and scratch, as in "input": "float[n]")");
    if (!is_identifier(node.key()) || lab_.param(node.key()) != nullptr)
      node.refuse("a buffer needs a name of its own that C++ allows");

    const Node array = node[std::string(*std::ranges::find_if(roles, is_given))];
    BufferRecipe buffer{
        .name = node.key(),
        .role = from_name<BufferRole>(array.key()).value(),
        .starts = node["starts"].as<std::optional<double>>(),
        .tolerance = node["tolerance"].as<std::optional<double>>(),
        .relative_tolerance = node["relative_tolerance"].as<std::optional<double>>()};
    const std::string declared = array.text();
    array.located([&] {
      read_array(declared, buffer);
      (buffer.role == BufferRole::scratch ? for_launches({}) : for_problem())
          .whole(buffer.count, 1);
    });
    read_range(node["range"], buffer);
    const auto bytes = with_type(buffer.type, [](auto element) { return sizeof element; });
    if (buffer.starts && (buffer.has_data() || bytes < 4 || (bytes > 4 && *buffer.starts != 0)))
      node["starts"].refuse(
          "it is for an output or a scratch buffer: any value in 4 bytes, or 0 in 8");
    for (const char* key : {"tolerance", "relative_tolerance"}) {
      if (node.has(key) && (!buffer.is_checked() || node[key].value_or(0.0) < 0))
        node[key].refuse("it is for an output, and cannot be negative");
    }
    recipe_.buffers.push_back(buffer);
  }

  void read_range(const Node& range, BufferRecipe& buffer) const {
    std::tie(buffer.low, buffer.high) = usual_range(buffer.type);
    const std::vector<Node> ends = range.items();
    if (range.json().is_null()) return;
    if (ends.size() != 2 || !buffer.has_data())
      range.refuse("it is the least and the greatest value of an input, as in [0, 1]");
    const Expressions problem = for_problem();
    buffer.low = checked(ends[0], problem);
    buffer.high = checked(ends[1], problem);
    if (range.located([&] { return problem.number(buffer.low) > problem.number(buffer.high); }))
      range.refuse("the least value comes first");
  }

  void describe_variant(std::size_t index) {
    const VariantSpec& spec = lab_.variants[index];
    const Node& node = variant_nodes_[index];
    const Expressions known = for_launches(spec.params);
    recipe_.variants[spec.id] = {
        .header = read_header(text_of(folder_.files, spec.id + ".cu"), spec.source),
        .launches = launches_of(
            node.has("launches") ? node["launches"] : root_.required("launches"), known),
        .requirements = requirements_of(node["requires"], known),
        .is_private = node["private"].value_or(false)};
  }

  std::vector<LaunchRecipe> launches_of(const Node& list, const Expressions& known) const {
    std::vector<LaunchRecipe> launches;
    for (const Node& item : few(list.items())) {
      const std::string text = item.text();
      item.located([&] {
        const LaunchRecipe& launch = launches.emplace_back(read_launch(text));
        known.shape(launch.grid);
        known.shape(launch.block);
        known.whole(launch.shared_bytes, 0);
        for (const std::string& argument : launch.template_arguments) known.whole(argument, 0);
        for (const std::string& argument : launch.arguments) {
          if (recipe_.buffer(argument) == nullptr) known.value(argument);
        }
      });
    }
    if (launches.empty()) list.refuse("it needs at least one launch");
    return launches;
  }

  static Requirements requirements_of(const Node& node, const Expressions& known) {
    Requirements requirements;
    for (const Node& member : few(node.members())) {
      member.located([&] { known.value(member.key()); });
      requirements[member.key()] = member.text();
    }
    return requirements;
  }

  static std::string checked(const Node& node, const Expressions& known) {
    std::string text = node.text();
    if (!text.empty()) node.located([&] { known.value(text); });
    return text;
  }

  void read_watched() {
    std::vector<std::string> counters;
    for (const NamedCounter& counter : all_counters) counters.emplace_back(counter.name);
    for (const Node& name : root_["watch"].items())
      name.require_among(lab_.watch.emplace_back(name.text()), counters, "counter");
  }

  void read_reference() {
    const std::string file = folder_.path_of(reference_file);
    if (!folder_.files.contains(reference_file))
      throw UsageError("there is no {}; it holds the right answer, in plain C++", file);
    for (const auto& [name, text] : folder_.files) {
      if (name == reference_file || name.ends_with(".h") || name.ends_with(".hpp"))
        recipe_.reference_files[name] = text;
    }
    std::vector<std::string> numbers;
    for (const Param& param : defaults({})) numbers.push_back(replace_all(param.name, "-", "_"));
    try {
      recipe_.reference_arguments =
          reference_arguments(text_of(folder_.files, reference_file), recipe_, numbers);
    } catch (const UsageError& error) {
      throw UsageError("{}: {}", file, error.what());
    }
  }

  // Of the parameters that state the problem, and of `tuning`.
  Params defaults(const std::vector<std::string>& tuning) const {
    Params all;
    for (const ParamSpec& param : lab_.params) {
      const bool is_of_problem = !lab_.problem({{param.name}}).empty();
      if (is_of_problem || std::ranges::count(tuning, param.name) > 0)
        all.push_back({param.name, parse_sweep(param, param.gpu_default).front().value});
    }
    return all;
  }

  Expressions for_problem() const { return Expressions(defaults({})); }

  Expressions for_launches(const std::vector<std::string>& tuning) const {
    Expressions known(defaults(tuning));
    known.add_geometry(tiling_of({}, recipe_.extents), extent_of(recipe_.extents, defaults({})));
    return known;
  }

  const Node& root_;
  const LabFolder& folder_;
  const Commons& commons_;
  LabSpec& lab_;
  Recipe recipe_{.folder = folder_.path, .is_built_in = folder_.is_built_in};
  std::vector<Node> variant_nodes_;
  Json solution_entry_;
};

}  // namespace

void read_recipe(const Node& root, const LabFolder& folder, const Commons& commons, LabSpec& lab) {
  RecipeReader(root, folder, commons, lab).read();
}

}  // namespace gpulab

#include "runner/recipe/driver.hpp"

#include <fmt/ranges.h>

#include "compiler/signature.hpp"
#include "core/error.hpp"
#include "course/expression.hpp"
#include "lab_api/attempt.hpp"
#include "runner/recipe/answer.hpp"

namespace gpulab {
namespace {

// With so many inputs to an output, rounding could hide a lost one.
constexpr Index long_sum = 1024;

using SharedRecipe = std::shared_ptr<const Recipe>;
using Buffers = std::map<std::string, BufferSpec*>;
using KernelFinder =
    std::function<Kernel(const std::string& name, const std::vector<ArgumentKind>& arguments)>;

// An expression that held at the defaults may still fail at other values.
template <class Work>
auto evaluating(const Recipe& recipe, const Params& params, const Work& work) try {
  return work();
} catch (const UsageError& error) {
  throw LabError("{}/lab.json, at {}: {}", recipe.folder, to_string(params), error.what());
}

template <class T>
T drawn(const Draw& draw, double low, double high) {
  const auto whole_between = [&](double least, double most) {
    const auto step = draw.bits % (static_cast<std::uint64_t>(most - least) + 1);
    return static_cast<T>(least + static_cast<double>(step));
  };
  if (std::is_integral_v<T>) return whole_between(low, high);
  const double least = std::ceil(std::max(low, -2.0));
  const double most = std::floor(std::min(high, 2.0));
  if (draw.trial == Trial::exact && least < most) return whole_between(least, most);
  if (sizeof(T) == sizeof(float))
    return static_cast<T>(draw.between(static_cast<float>(low), static_cast<float>(high)));
  return static_cast<T>(low + (high - low) * static_cast<double>(draw.bits >> 11) * 0x1p-53);
}

BufferSpec& declare_buffer(Scope& scope, const BufferRecipe& buffer, const Expressions& known) {
  const Index count = known.whole(buffer.count, 1);
  const double low = known.number(buffer.low);
  const double high = std::max(low, known.number(buffer.high));
  return *with_type(buffer.type, [&]<class T>(T) {
    if (!buffer.has_data()) return &scope.scratch<T>(buffer.name, count).spec();
    const auto fill = [=](const Draw& draw) { return drawn<T>(draw, low, high); };
    return &scope.input(buffer.name, count, fill).spec();
  });
}

// The reference runs once for each trial, however many outputs there are.
void expect_answers(const SharedRecipe& recipe, Lab& lab) {
  std::vector<const BufferSpec*> specs;
  for (const BufferSpec& spec : lab.buffers()) specs.push_back(&spec);
  const auto answers = std::make_shared<std::map<Trial, Answer>>();
  for (std::size_t k = 0; k < specs.size(); ++k) {
    if (!recipe->buffer(specs[k]->layout.name)->is_checked()) continue;
    lab.buffers()[k].reference = [=, problem = lab.params()](Trial trial) {
      if (!answers->contains(trial))
        answers->try_emplace(trial, *recipe, problem, arrays_before(*recipe, specs), trial);
      return [=](std::span<const std::byte> actual) { return answers->at(trial).judge(k, actual); };
    };
  }
}

void state_work(const Recipe& recipe, const Buffers& buffers, Lab& lab) {
  Work work;
  Index most_inputs = 0;
  Index fewest_sums = std::numeric_limits<Index>::max();
  for (const auto& [name, spec] : buffers) {
    const BufferRecipe& buffer = *recipe.buffer(name);
    work.bytes += spec->layout.bytes() * (buffer.role == BufferRole::updated ? 2 : 1);
    if (buffer.has_data()) most_inputs = std::max(most_inputs, spec->layout.count);
    if (buffer.derives_tolerance()) fewest_sums = std::min(fewest_sums, spec->layout.count);
  }
  const Expressions known(lab.params());
  if (!recipe.bytes.empty()) work.bytes = known.whole(recipe.bytes, 0);
  if (!recipe.flops.empty()) work.flops = known.whole(recipe.flops, 0);
  lab.work(work);
  if (most_inputs / long_sum >= fewest_sums) lab.add_exact_trial();
}

// Describes one variant's steps, or a learner's.
class Launcher {
 public:
  Launcher(const Recipe& recipe, Buffers buffers, Variant& variant, const Tiling& tiling)
      : recipe_(recipe), buffers_(std::move(buffers)), variant_(variant), known_(variant.params()) {
    known_.add_geometry(tiling, extent_of(recipe.extents, variant.params()));
  }

  void require(const Requirements& requirements) const {
    for (const auto& [condition, reason] : requirements)
      Scope::require(known_.number(condition) != 0, reason);
  }

  void describe(const std::vector<LaunchRecipe>& launches, const KernelFinder& find_kernel) {
    for (const BufferRecipe& buffer : recipe_.buffers) {
      const auto uses_it = [&](const LaunchRecipe& launch) {
        return std::ranges::count(launch.arguments, buffer.name) > 0;
      };
      if (buffer.role == BufferRole::scratch && std::ranges::any_of(launches, uses_it))
        buffers_[buffer.name] =
            blaming_lab([&] { return &declare_buffer(variant_, buffer, known_); });
      if (buffer.starts && buffers_.contains(buffer.name)) set(buffer, buffer.starts.value());
    }
    for (const LaunchRecipe& launch : launches) add(launch, find_kernel);
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> blaming_lab(const Work& work) const {
    return evaluating(recipe_, variant_.params(), work);
  }

  void set(const BufferRecipe& buffer, double value) {
    const std::uint32_t word = is_real(buffer.type)
                                   ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                   : static_cast<std::uint32_t>(static_cast<Index>(value));
    variant_.fill(Buffer<std::uint32_t>(*buffers_.at(buffer.name)), word);
  }

  void add(const LaunchRecipe& launch, const KernelFinder& find_kernel) {
    std::vector<Value> numbers;
    std::vector<ArgumentKind> kinds;
    std::vector<Index> instance;
    LaunchShape shape = blaming_lab([&] {
      for (const std::string& argument : launch.arguments) {
        const bool is_buffer = buffers_.contains(argument);
        const Value& number = numbers.emplace_back(is_buffer ? Value() : known_.value(argument));
        kinds.push_back(is_buffer                               ? ArgumentKind::pointer
                        : std::holds_alternative<Index>(number) ? ArgumentKind::integer
                                                                : ArgumentKind::real);
      }
      for (const std::string& argument : launch.template_arguments)
        instance.push_back(known_.whole(argument, 0));
      return LaunchShape{{},
                         known_.shape(launch.grid),
                         known_.shape(launch.block),
                         known_.whole(launch.shared_bytes, 0)};
    });
    shape.kernel = find_kernel(
        instance.empty() ? launch.kernel
                         : fmt::format("{}<{}>", launch.kernel, fmt::join(instance, ", ")),
        kinds);

    LaunchStep& step = variant_.add_launch(shape, kinds.size());
    for (std::size_t k = 0; k < kinds.size(); ++k) {
      step.arguments.push_back(kinds[k] == ArgumentKind::pointer
                                   ? Argument(buffers_.at(launch.arguments[k]))
                               : kinds[k] == ArgumentKind::integer
                                   ? number_argument(step, std::get<Index>(numbers[k]))
                                   : number_argument(step, std::get<double>(numbers[k])));
    }
  }

  const Recipe& recipe_;
  Buffers buffers_;
  Variant& variant_;
  Expressions known_;
};

void describe_variant(const Recipe& recipe, const VariantRecipe& own, const Buffers& buffers,
                      Variant& variant) {
  Settings header = own.header;
  for (const char* name : {"block", "tile"}) {
    if (const Value* const value = find(variant.params(), name)) header[name] = to_string(*value);
  }
  Launcher launcher(recipe, buffers, variant, tiling_of(header, recipe.extents));
  launcher.require(own.requirements);
  launcher.describe(own.launches, [&](const std::string& name, const auto& arguments) {
    Kernel kernel = recipe.is_built_in ? variant.kernel(name) : variant.kernel_on_disk(name);
    if (takes(kernel, arguments)) return kernel;
    throw LabError("{} does not take what {}/lab.json passes", to_string(signature_of(kernel)),
                   recipe.folder);
  });
}

void drive(const SharedRecipe& recipe, Lab& lab) {
  const Expressions known(lab.params());
  for (const auto& [condition, reason] : recipe->requirements)
    Scope::require(known.number(condition) != 0, reason);
  Buffers buffers;
  evaluating(*recipe, lab.params(), [&] {
    for (const BufferRecipe& buffer : recipe->buffers) {
      if (buffer.role != BufferRole::scratch)
        buffers[buffer.name] = &declare_buffer(lab, buffer, known);
    }
    state_work(*recipe, buffers, lab);
  });
  expect_answers(recipe, lab);

  for (const auto& variant : recipe->variants) {
    lab.variant(variant.first,
                [=](Variant& v) { describe_variant(*recipe, variant.second, buffers, v); });
  }
  lab.exercise([=](Variant& v, const Attempt& attempt) {
    Launcher(*recipe, buffers, v, attempt.tiling())
        .describe(recipe->launches, std::bind_front(&Attempt::kernel, &attempt));
  });
}

}  // namespace

Driver driver_of(const LabSpec& lab, const Drivers& drivers) {
  if (!lab.recipe) return drivers.at(lab.id);
  return std::bind_front(drive, std::make_shared<const Recipe>(*lab.recipe));
}

bool is_allowed(const Recipe& recipe, const Params& problem) {
  return std::ranges::all_of(recipe.requirements, [known = Expressions(problem)](const auto& each) {
    return known.number(each.first) != 0;
  });
}

}  // namespace gpulab

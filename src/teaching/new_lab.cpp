#include "teaching/new_lab.hpp"

#include <fmt/ranges.h>

#include "compiler/signature.hpp"
#include "compiler/user_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "course/formats/declarations.hpp"
#include "course/header.hpp"
#include "hardware/gpu_spec.hpp"
#include "os/files.hpp"

namespace gpulab::teaching {
namespace {

using Words = std::vector<std::string>;

constexpr const char* schema_file = "lab.schema.json";

struct DraftBuffer {
  std::string name;
  ElementType type;
  BufferRole role;
};

// An integer with any other name is a parameter.
bool sounds_like_a_size(const std::string& name) {
  static const Words names{"m",   "n",      "k",     "w",     "h",     "size",
                           "len", "length", "count", "width", "height"};
  return std::ranges::count(names, name) > 0 || name.ends_with("rows") || name.ends_with("cols") ||
         name.starts_with("num");
}

class Draft {
 public:
  Draft(std::string id, const std::vector<Kernel>& kernels) : id_(std::move(id)) {
    for (const auto& [name, source] : kernels.front().program->sources)
      uses_y_ = uses_y_ || source.text().find("Idx.y") != std::string::npos;
    for (const Kernel& kernel : kernels) {
      for (const Parameter& parameter : signatures_.emplace_back(signature_of(kernel)).parameters)
        add(parameter);
    }
    if (sizes_.empty()) sizes_ = {"n"};
    // Rows come before columns.
    if (sizes_.size() > 1 && (sizes_[0].starts_with('w') || sizes_[0].ends_with("cols")))
      std::swap(sizes_[0], sizes_[1]);
    if (buffers_.empty())
      throw UsageError("no kernel takes a pointer, so there is nothing to check");
    // With no const to tell, the last buffer is taken for the output.
    if (std::ranges::count(buffers_, BufferRole::input, &DraftBuffer::role) > 0) return;
    for (DraftBuffer& buffer : buffers_) buffer.role = BufferRole::input;
    buffers_.back().role = buffers_.size() == 1 ? BufferRole::updated : BufferRole::output;
  }

  std::string header() const {
    return fmt::format("// gpulab: lab={} block={}\n", id_, uses_y_ ? "16x16" : "256");
  }

  std::string lab_json() const {
    const bool is_flat = sizes_.size() == 1;
    Words sizes;
    for (const std::string& size : sizes_) {
      sizes.push_back(fmt::format(R"("{}": {{"default": {}, "emulator_default": {}}})", size,
                                  is_flat ? "\"2^24\"" : "1024", is_flat ? "\"2^16\"" : "128"));
    }
    Words buffers;
    for (const DraftBuffer& buffer : buffers_) {
      buffers.push_back(fmt::format(R"("{}": {{"{}": "{}[{}]"}})", buffer.name,
                                    name_of(buffer.role), name_of(buffer.type),
                                    is_flat ? sizes_[0] : sizes_[0] + " * " + sizes_[1]));
    }
    Words launches;
    for (const Signature& kernel : signatures_) {
      Words names;
      for (const Parameter& parameter : kernel.parameters) names.push_back(parameter.name);
      launches.push_back(
          fmt::format("\"{}<<<grid, block>>>({})\"", kernel.name, fmt::join(names, ", ")));
    }
    const auto lines = [](const Words& entries) {
      return entries.empty() ? "" : fmt::format("\n    {}\n  ", fmt::join(entries, ",\n    "));
    };
    return fmt::format(R"({{
  "$schema": "{1}",
  "id": "{0}",
  "title": "{0}",
  "sizes": {{{2}}},
  "params": {{{3}}},
  "buffers": {{{4}}},
  "launches": [{5}],
  "goals": ["coalesced"]
}}
)",
                       id_, schema_file, lines(sizes), lines(params_), lines(buffers),
                       lines(launches));
  }

  std::string reference() const {
    Words parameters;
    for (const DraftBuffer& buffer : buffers_) {
      if (buffer.role == BufferRole::scratch) continue;
      parameters.push_back(fmt::format("{}{}* {}", buffer.role == BufferRole::input ? "const " : "",
                                       name_of(buffer.type), buffer.name));
    }
    for (const auto& [name, declaration] : numbers_) parameters.push_back(declaration);
    return fmt::format(
        "// The right answer, in plain C++. Add long sums up in a double.\nvoid reference({}) {{\n"
        "  // Write every element of the outputs here.\n}}\n",
        fmt::join(parameters, ", "));
  }

  std::string starter() const {
    std::string text = fmt::format("{}//\n// {}\n", header(), task_placeholder);
    for (const Signature& kernel : signatures_)
      text += fmt::format("\n__global__ void {} {{\n  // Your code.\n}}\n", to_string(kernel));
    return text;
  }

 private:
  void add(const Parameter& parameter) {
    const auto type = element_type_of(parameter.type);
    if (!type || std::ranges::count(parameter.type, '*') > 1) {
      throw UsageError("a lab cannot pass {}, a {}; it passes numbers and buffers of {}",
                       parameter.name, parameter.type, fmt::join(names_of(ElementType{}), ", "));
    }
    parameter.is_pointer.value_or(false) ? add_buffer(parameter, *type)
                                         : add_number(parameter, *type);
  }

  // What one kernel writes and a later one takes is scratch.
  void add_buffer(const Parameter& parameter, ElementType type) {
    const bool is_const = parameter.type.find("const") != std::string::npos;
    const auto known = std::ranges::find(buffers_, parameter.name, &DraftBuffer::name);
    if (known == buffers_.end()) {
      buffers_.push_back({parameter.name, type, is_const ? BufferRole::input : BufferRole::output});
    } else if (known->role == BufferRole::output && is_const) {
      known->role = BufferRole::scratch;
    }
  }

  void add_number(const Parameter& parameter, ElementType type) {
    const std::string name = lowercase(parameter.name);
    if (std::ranges::count(numbers_, name, &Number::first) > 0) return;
    numbers_.emplace_back(name, parameter.type + " " + parameter.name);
    if (!is_real(type) && sounds_like_a_size(name) && sizes_.size() < 3) {
      sizes_.push_back(name);
    } else {
      params_.push_back(
          fmt::format(R"("{}": {{"default": {}}})", name, is_real(type) ? "2.5" : "3"));
    }
  }

  using Number = std::pair<std::string, std::string>;  // Its name and its declaration.

  std::string id_;
  bool uses_y_ = false;
  std::vector<Signature> signatures_;
  std::vector<DraftBuffer> buffers_;
  std::vector<Number> numbers_;
  Words sizes_, params_;
};

}  // namespace

Files example_lab(const std::string& id) {
  Files files = files_under(embedded_files(), "examples/scale/");
  for (auto& [name, text] : files) {
    for (const char* before : {"lab=", R"("id": ")"})
      text = replace_all(text, fmt::format("{}scale", before), fmt::format("{}{}", before, id));
    text = replace_all(text, "../../docs/", "");
  }
  files[schema_file] = text_of(embedded_files(), "docs/lab.schema.json");
  return files;
}

Files drafted_lab(const std::string& id, const std::filesystem::path& file) {
  const Draft draft(id, compile_user_file(file, gpu_model("h100").compiler_arch()));
  const std::string source(SourceText(read_source(file)).body());
  return {{"lab.json", draft.lab_json()},
          {"lesson.md", fmt::format("# {}\n", id)},
          {reference_file, draft.reference()},
          {"starter.cu", draft.starter()},
          {"solution.cu", (read_header(source, file).empty() ? draft.header() : "") + source},
          {schema_file, text_of(embedded_files(), "docs/lab.schema.json")}};
}

}  // namespace gpulab::teaching

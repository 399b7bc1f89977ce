#include "compiler/kernel_library.hpp"

#include <fmt/core.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <cstring>
#include <filesystem>
#include <span>
#include <vector>

#include "compiler/device_link.hpp"
#include "compiler/nvrtc.hpp"
#include "compiler/toolkit.hpp"
#include "compiler/user_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/files.hpp"
#include "ptx/parser.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

struct Input : nvrtc::Input {
  std::string file;
};

// Adds `file` to `inputs`, and after it the headers that it includes in quotes.
void gather(const Files& files, const std::string& file, const std::string& included_as,
            std::vector<Input>& inputs) {
  if (std::ranges::count(inputs, file, &Input::file) > 0) return;
  const std::string_view text = text_of(files, file);
  inputs.push_back({{included_as, fmt::format("#line 1 \"{}\"\n{}", file, text)}, file});

  for (const std::string& line : lines_of(text)) {
    if (!line.starts_with("#include \"")) continue;
    const std::string header = split(line, '"')[1];
    const std::string path = (fs::path(file).parent_path() / header).lexically_normal();
    if (files.contains(path)) gather(files, path, header, inputs);
  }
}

std::vector<Input> inputs_for(const Files& files, const std::string& file) {
  std::vector<Input> inputs;
  gather(files, file, fs::path(file).filename(), inputs);
  return inputs;
}

bool launches_kernels(const std::vector<Input>& inputs) {
  return inputs.front().text.find("<<<") != std::string::npos;
}

std::vector<std::string> options_for(const std::vector<Input>& inputs, const std::string& arch) {
  std::vector<std::string> options{"--gpu-architecture=" + arch, "--std=c++20",
                                   "--generate-line-info", "--ptxas-options=-v"};
  if (const auto headers = toolkit::find_headers()) {
    options.push_back("--include-path=" + headers->string());
    options.push_back("--include-path=" + (*headers / "cccl").string());
  }
  if (launches_kernels(inputs)) options.emplace_back("--relocatable-device-code=true");
  return options;
}

// Only as far as PTX, and unoptimised, which takes a tenth of the time. Not --device-debug, whose
// scalars in the frame hide where a local array ends.
std::vector<std::string> unoptimised_options_for(const std::vector<Input>& inputs,
                                                 const std::string& arch) {
  auto options = options_for(inputs, replace_all(arch, "sm_", "compute_"));
  options.emplace_back("-Xnvvm=-opt=0");
  return options;
}

Index defined_in(const std::string& file, std::string_view text, const std::string& name) {
  const std::string definition = fmt::format("#define {} ", name);
  for (const std::string& line : lines_of(text)) {
    if (line.starts_with(definition)) return std::stoll(line.substr(definition.size()));
  }
  throw CompileError("{} does not #define {}", file, name);
}

// Each becomes the initial value of a variable, which the PTX then shows.
std::vector<Index> constants_of(std::vector<Input> inputs, const std::string& arch,
                                const std::vector<std::string>& expressions) {
  inputs.front().text += fmt::format("\n__device__ long long gpulab_constants[] = {{{}, 1}};\n",
                                     fmt::join(expressions, ", "));
  const auto options = unoptimised_options_for(inputs, arch);
  const ptx::Module module =
      ptx::parse(nvrtc::compile({inputs.begin(), inputs.end()}, "", options).ptx);
  const auto array = std::ranges::find(module.variables, "gpulab_constants", &ptx::Variable::name);
  // The PTX lists bytes, and leaves out zeros at the end: hence the last 1.
  std::vector<Index> values(expressions.size());
  const auto bytes = std::as_writable_bytes(std::span(values));
  const std::size_t width = bytes_of(array->type);
  for (std::size_t at = 0; at < bytes.size(); at += width) {
    std::memcpy(&bytes[at], &array->initialiser.at(at / width).value, width);
  }
  return values;
}

}  // namespace

std::vector<std::string> with_its_headers(const Files& files, const std::string& file) {
  std::vector<std::string> names;
  for (const Input& input : inputs_for(files, file)) names.push_back(input.file);
  return names;
}

const Kernel& KernelLibrary::get(const std::string& file, const std::string& name) {
  const std::pair key{file, name};
  if (const auto known = compiled_.find(key); known != compiled_.end()) return known->second;

  Program program{.arch = arch_, .main_file = file};
  const auto inputs = inputs_for(files_, file);
  for (const Input& input : inputs) {
    program.sources[input.file] = text_of(files_, input.file);
    program.shown_names[input.file] = input.file;
  }

  if (file.ends_with(".cl"))
    return compiled_[key] = {std::make_shared<Program>(program), name, name};

  const nvrtc::Output output =
      nvrtc::compile({inputs.begin(), inputs.end()}, name, options_for(inputs, arch_));
  program.module = ptx::parse(output.ptx);
  program.warnings = output.log.substr(0, output.log.find("ptxas "));
  offer_unoptimised(program, [=, options = unoptimised_options_for(inputs, arch_)] {
    return std::vector{nvrtc::compile({inputs.begin(), inputs.end()}, name, options).ptx};
  });
  program.cubin =
      launches_kernels(inputs) ? link_device_runtime(output.cubin, arch_) : output.cubin;
  return compiled_[key] = {finish_program(std::move(program), output.log), name, output.symbol};
}

const Kernel& KernelLibrary::get_from_disk(const std::string& file, const std::string& name) {
  const std::pair key{stamp_of(file), name};
  if (const auto known = compiled_.find(key); known != compiled_.end()) return known->second;
  return compiled_[key] = compile_user_file(file, arch_, name).front();
}

const std::vector<Index>& KernelLibrary::evaluate(const std::string& file,
                                                  const std::vector<std::string>& expressions) {
  const std::pair key{file, expressions};
  if (const auto known = evaluated_.find(key); known != evaluated_.end()) return known->second;
  if (!file.ends_with(".cl")) {
    return evaluated_[key] = constants_of(inputs_for(files_, file), arch_, expressions);
  }
  std::vector<Index> values;
  for (const auto& name : expressions)
    values.push_back(defined_in(file, text_of(files_, file), name));
  return evaluated_[key] = values;
}

}  // namespace gpulab

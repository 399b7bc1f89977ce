#include "compiler/kernel_library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "compiler/device_link.hpp"
#include "compiler/nvrtc.hpp"
#include "compiler/toolkit.hpp"
#include "core/text.hpp"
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
    gather(files, (fs::path(file).parent_path() / header).lexically_normal(), header, inputs);
  }
}

std::vector<Input> inputs_for(const Files& files, const std::string& file) {
  std::vector<Input> inputs;
  gather(files, file, fs::path(file).filename(), inputs);
  return inputs;
}

std::vector<std::string> options_for(const std::string& arch) {
  std::vector<std::string> options{"--gpu-architecture=" + arch, "--std=c++20",
                                   "--generate-line-info", "--ptxas-options=-v"};
  if (const auto headers = toolkit::find_headers()) {
    options.push_back("--include-path=" + headers->string());
    options.push_back("--include-path=" + (*headers / "cccl").string());
  }
  return options;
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

  Program program{.arch = arch_};
  const auto inputs = inputs_for(files_, file);
  for (const Input& input : inputs) {
    program.sources[input.file] = text_of(files_, input.file);
    program.shown_names[input.file] = input.file;
  }

  if (file.ends_with(".cl"))
    return compiled_[key] = {std::make_shared<Program>(program), name, name};

  const bool launches_kernels = inputs.front().text.find("<<<") != std::string::npos;
  auto options = options_for(arch_);
  if (launches_kernels) options.emplace_back("--relocatable-device-code=true");
  const nvrtc::Output output = nvrtc::compile({inputs.begin(), inputs.end()}, name, options);
  program.module = ptx::parse(output.ptx);
  program.cubin = launches_kernels ? link_device_runtime(output.cubin, arch_) : output.cubin;
  return compiled_[key] = {finish_program(std::move(program), output.log), name, output.symbol};
}

}  // namespace gpulab

#include "compiler/kernel_library.hpp"

#include <cuda.h>
#include <nvrtc.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "compiler/device_link.hpp"
#include "compiler/toolkit.hpp"
#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "ptx/parser.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

void check(nvrtcResult status) {
  if (status != NVRTC_SUCCESS) throw MachineError("NVRTC: {}", nvrtcGetErrorString(status));
}

// A file as NVRTC is given it.
struct Input {
  std::string file;
  std::string included_as;
  std::string text;
};

// Adds `file` to `inputs`, and after it the headers that it includes in quotes.
void gather(const std::string& file, const std::string& included_as, std::vector<Input>& inputs) {
  if (std::ranges::count(inputs, file, &Input::file) > 0) return;
  const std::string_view text = kernel_source(file);
  inputs.push_back({file, included_as, fmt::format("#line 1 \"{}\"\n{}", file, text)});

  for (const std::string& line : lines_of(text)) {
    if (!line.starts_with("#include \"")) continue;
    const std::string header = split(line, '"')[1];
    gather((fs::path(file).parent_path() / header).lexically_normal(), header, inputs);
  }
}

std::vector<Input> inputs_for(const std::string& file) {
  std::vector<Input> inputs;
  gather(file, fs::path(file).filename(), inputs);
  return inputs;
}

class Compilation {
 public:
  explicit Compilation(const std::vector<Input>& inputs) {
    std::vector<const char*> texts;
    std::vector<const char*> names;
    for (const Input& input : inputs) {
      texts.push_back(input.text.c_str());
      names.push_back(input.included_as.c_str());
    }
    check(nvrtcCreateProgram(&handle_, texts[0], names[0], static_cast<int>(inputs.size()) - 1,
                             texts.data() + 1, names.data() + 1));
  }
  Compilation(const Compilation&) = delete;
  Compilation& operator=(const Compilation&) = delete;
  ~Compilation() { nvrtcDestroyProgram(&handle_); }

  // Returns the kernel's symbol.
  std::string compile(const std::string& kernel, const std::vector<std::string>& options) {
    std::vector<const char*> arguments(options.size());
    for (std::size_t i = 0; i < options.size(); ++i) arguments[i] = options[i].c_str();

    check(nvrtcAddNameExpression(handle_, kernel.c_str()));
    if (nvrtcCompileProgram(handle_, static_cast<int>(arguments.size()), arguments.data()) !=
        NVRTC_SUCCESS) {
      throw MachineError("NVRTC {} cannot compile {}; `gpulab doctor` checks the toolkit\n{}",
                         toolkit::version(), kernel, trim(log()));
    }
    const char* symbol = nullptr;
    check(nvrtcGetLoweredName(handle_, kernel.c_str(), &symbol));
    return symbol;
  }

  std::string log() const { return text(nvrtcGetProgramLogSize, nvrtcGetProgramLog); }
  std::string ptx() const { return text(nvrtcGetPTXSize, nvrtcGetPTX); }
  std::string cubin() const { return bytes(nvrtcGetCUBINSize, nvrtcGetCUBIN); }

 private:
  using GetSize = nvrtcResult (*)(nvrtcProgram, std::size_t*);
  using GetBytes = nvrtcResult (*)(nvrtcProgram, char*);

  std::string bytes(GetSize get_size, GetBytes get_bytes) const {
    std::size_t size = 0;
    check(get_size(handle_, &size));
    std::string output(size, '\0');
    check(get_bytes(handle_, output.data()));
    return output;
  }

  std::string text(GetSize get_size, GetBytes get_bytes) const {
    const std::string output = bytes(get_size, get_bytes);
    return output.substr(0, output.find('\0'));
  }

  nvrtcProgram handle_ = nullptr;
};

std::vector<std::string> options_for(const std::string& arch) {
  std::vector<std::string> options{"--gpu-architecture=" + arch, "--std=c++20",
                                   "--generate-line-info", "--ptxas-options=-v"};
  // From 12.9 NVRTC uses the driver's cache, and a hit there leaves the log empty.
  if (CUDA_VERSION >= 12090) options.emplace_back("--no-cache");
  if (const auto headers = toolkit::find_headers()) {
    options.push_back("--include-path=" + headers->string());
    options.push_back("--include-path=" + (*headers / "cccl").string());
  }
  return options;
}

}  // namespace

std::string_view kernel_source(std::string_view file) {
  return embedded_file(fmt::format("src/kernels/{}", file));
}

std::vector<std::string> kernel_files(const std::string& file) {
  std::vector<std::string> files;
  for (const Input& input : inputs_for(file)) files.push_back(input.file);
  return files;
}

const Kernel& KernelLibrary::get(const std::string& file, const std::string& name) {
  const std::pair key{file, name};
  if (const auto known = compiled_.find(key); known != compiled_.end()) return known->second;

  Program program{.arch = arch_};
  const auto inputs = inputs_for(file);
  for (const Input& input : inputs) {
    program.sources[input.file] = kernel_source(input.file);
    program.shown_names[input.file] = input.file;
  }

  if (file.ends_with(".cl"))
    return compiled_[key] = {std::make_shared<Program>(program), name, name};

  const bool launches_kernels = inputs.front().text.find("<<<") != std::string::npos;
  auto options = options_for(arch_);
  if (launches_kernels) options.emplace_back("--relocatable-device-code=true");
  Compilation compilation(inputs);
  const std::string symbol = compilation.compile(name, options);
  program.module = ptx::parse(compilation.ptx());
  program.cubin =
      launches_kernels ? link_device_runtime(compilation.cubin(), arch_) : compilation.cubin();
  return compiled_[key] = {finish_program(std::move(program), compilation.log()), name, symbol};
}

}  // namespace gpulab

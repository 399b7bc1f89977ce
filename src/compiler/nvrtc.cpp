#include "compiler/nvrtc.hpp"

#include <dlfcn.h>
#include <nvrtc.h>

#include <algorithm>
#include <memory>

#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/disk_cache.hpp"
#include "os/files.hpp"
#include "os/user_folders.hpp"

namespace gpulab::nvrtc {
namespace {

void* find_function(const char* name) {
  static void* const library = toolkit::load_library("libnvrtc.so", "libnvrtc-builtins.so");
  return dlsym(library, name);
}

#define LOADED(function) reinterpret_cast<decltype(&(function))>(find_function(#function))

void check(nvrtcResult status) {
  if (status != NVRTC_SUCCESS) throw MachineError("NVRTC: {}", LOADED(nvrtcGetErrorString)(status));
}

std::pair<int, int> major_and_minor() {
  std::pair<int, int> numbers;
  check(LOADED(nvrtcVersion)(&numbers.first, &numbers.second));
  return numbers;
}

std::string bytes_of(nvrtcProgram program, nvrtcResult (*get_size)(nvrtcProgram, std::size_t*),
                     nvrtcResult (*get_bytes)(nvrtcProgram, char*)) {
  std::size_t size = 0;
  check(get_size(program, &size));
  std::string output(size, '\0');
  check(get_bytes(program, output.data()));
  return output;
}

std::string up_to_null(const std::string& bytes) { return bytes.substr(0, bytes.find('\0')); }

template <class Item, class Text>
std::vector<const char*> pointers_to(const std::vector<Item>& items, Text text) {
  std::vector<const char*> pointers(items.size());
  std::ranges::transform(items, pointers.begin(), &std::string::c_str, text);
  return pointers;
}

Output compile_anew(const std::vector<Input>& inputs, const std::string& kernel,
                    std::vector<std::string> options) {
  // From 12.9 NVRTC uses the driver's cache, and a hit there leaves the log empty.
  if (major_and_minor() >= std::pair(12, 9)) options.emplace_back("--no-cache");
  const auto texts = pointers_to(inputs, &Input::text);
  const auto names = pointers_to(inputs, &Input::included_as);
  const auto flags = pointers_to(options, std::identity{});

  nvrtcProgram program = nullptr;
  check(LOADED(nvrtcCreateProgram)(&program, texts[0], names[0],
                                   static_cast<int>(inputs.size()) - 1, texts.data() + 1,
                                   names.data() + 1));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(
      &program, LOADED(nvrtcDestroyProgram));
  if (!kernel.empty()) check(LOADED(nvrtcAddNameExpression)(program, kernel.c_str()));
  const nvrtcResult status =
      LOADED(nvrtcCompileProgram)(program, static_cast<int>(flags.size()), flags.data());
  const std::string log =
      up_to_null(bytes_of(program, LOADED(nvrtcGetProgramLogSize), LOADED(nvrtcGetProgramLog)));
  // Without the toolkit's headers, the source may not be to blame.
  if (status == NVRTC_ERROR_COMPILATION && toolkit::find_headers()) {
    throw CompileError("{} does not compile\n{}", inputs.front().included_as, trim(log));
  }
  if (status != NVRTC_SUCCESS) {
    throw MachineError("NVRTC {} cannot compile {}; `gpulab doctor` checks the toolkit\n{}",
                       version(), inputs.front().included_as, trim(log));
  }

  const char* symbol = "";
  if (!kernel.empty()) check(LOADED(nvrtcGetLoweredName)(program, kernel.c_str(), &symbol));
  return {symbol, up_to_null(bytes_of(program, LOADED(nvrtcGetPTXSize), LOADED(nvrtcGetPTX))),
          bytes_of(program, LOADED(nvrtcGetCUBINSize), LOADED(nvrtcGetCUBIN)), log};
}

// Tells one release of the library from another, which its version's two numbers do not.
std::string identity() {
  Dl_info library{};
  dladdr(find_function("nvrtcVersion"), &library);
  return stamp_of(library.dli_fname);
}

}  // namespace

std::string version() {
  const auto [major, minor] = major_and_minor();
  return fmt::format("{}.{}", major, minor);
}

Output compile(const std::vector<Input>& inputs, const std::string& kernel,
               const std::vector<std::string>& options) {
  DiskCache::Parts key{version(), identity(), kernel};
  key.insert(key.end(), options.begin(), options.end());
  for (const Input& input : inputs) key.insert(key.end(), {input.included_as, input.text});

  const DiskCache cache(cache_folder() / "kernels");
  if (const auto kept = cache.find(key))
    return {kept->at(0), kept->at(1), kept->at(2), kept->at(3)};
  Output output = compile_anew(inputs, kernel, options);
  cache.store(key, {output.symbol, output.ptx, output.cubin, output.log});
  return output;
}

}  // namespace gpulab::nvrtc

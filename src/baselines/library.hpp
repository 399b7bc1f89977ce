// One of NVIDIA's shared libraries. Each is loaded on first use, since linking them would slow
// every start of gpulab, and stop it where one is missing.
#pragma once

#include <dlfcn.h>

#include <memory>
#include <type_traits>

#include "compiler/toolkit.hpp"
#include "core/error.hpp"

namespace gpulab::baselines {

// The library's own handle to something that it has made, which is destroyed with its last copy.
using Object = std::shared_ptr<void>;

struct Library {
  void* handle;

  // Throws a MachineError unless the function returns 0. Where its type is not given, the arguments
  // must have exactly the types of its parameters.
  template <class Function = void, class... Args>
  void call(const char* name, Args... arguments) const {
    using Known = std::conditional_t<std::is_void_v<Function>, int(Args...), Function>;
    const int status = find<Known>(name)(arguments...);
    if (status != 0) throw MachineError("{} failed with status {}", name, status);
  }

  template <class... Args>
  Object make(const char* create, const char* destroy, Args... arguments) const {
    void* made = nullptr;
    call(create, &made, arguments...);
    return {made, find<int(void*)>(destroy)};
  }

  template <class Function>
  Function* find(const char* name) const {
    void* const function = dlsym(handle, name);
    if (function == nullptr) throw MachineError("{}; the library is too old", dlerror());
    return reinterpret_cast<Function*>(function);
  }
};

}  // namespace gpulab::baselines

// CUPTI, NVIDIA's library for reading a card's counters. This folder has only headers, and needs
// nothing else of gpulab, since it also goes into users' programs.
#pragma once

#include <cupti_result.h>

#include <functional>

namespace gpulab::cupti {

struct Failure {
  CUptiResult result;
  const char* function;
};

// Finds a function by its name, as dlsym does.
using Library = std::function<void*(const char* name)>;

template <class Parameters>
Parameters call(const Library& library, const char* name, Parameters parameters) {
  const auto function = reinterpret_cast<CUptiResult (*)(Parameters*)>(library(name));
  const CUptiResult result =
      function != nullptr ? function(&parameters) : CUPTI_ERROR_NOT_SUPPORTED;
  if (result != CUPTI_SUCCESS) throw Failure{result, name};
  return parameters;
}

}  // namespace gpulab::cupti

// Each function takes one struct, which starts with its own size, and fills in some of it.
#define GPULAB_CUPTI(library, function, Parameters, ...) \
  gpulab::cupti::call(                                   \
      library, #function,                                \
      Parameters{.structSize = Parameters##_STRUCT_SIZE __VA_OPT__(, ) __VA_ARGS__})

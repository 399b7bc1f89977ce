// Calls a lab's reference(), whatever its parameters. This file is also compiled with a teacher's
// reference.cpp, which can therefore use these headers without including them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

namespace gpulab {

// A buffer, or a number in both forms.
struct ReferenceArgument {
  void* buffer;
  std::int64_t integer;
  double real;

  template <class T>
  T as() const {
    if constexpr (std::is_pointer_v<T>) {
      return static_cast<T>(buffer);
    } else {
      return std::is_integral_v<T> ? static_cast<T>(integer) : static_cast<T>(real);
    }
  }
};

template <class... Parameters>
void call_with(void (*function)(Parameters...), const ReferenceArgument* arguments) {
  [&]<std::size_t... K>(std::index_sequence<K...>) {
    function(arguments[K].template as<Parameters>()...);
  }
  (std::index_sequence_for<Parameters...>{});
}

using ReferenceFunction = void (*)(const ReferenceArgument*);

}  // namespace gpulab

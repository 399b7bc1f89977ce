// Every call that the stand-in answers. Each family adds its rows from a file of its own.
#pragma once

#include <cstring>

#include "runtime/runtime.hpp"

namespace gpulab::runtime {

// A pointer into the program, to a T that the call reads or writes.
template <class T>
struct Pointer {
  Address address;

  T get(Runtime& runtime) const {
    const auto value = runtime.host.value_at<T>(address);
    if (!value)
      throw CallFailed{cudaErrorInvalidValue,
                       "one of its pointers is null, or is not to the host's memory"};
    return *value;
  }

  void set(Runtime& runtime, const T& value) const {
    require(runtime.host.write(address, std::as_bytes(std::span(&value, 1))), cudaErrorInvalidValue,
            "it needs the address of a variable to put its answer in, as in &pointer");
  }

  void set_if_given(Runtime& runtime, const T& value) const {
    if (address != 0) set(runtime, value);
  }
};

using Values = std::array<std::uint64_t, 4>;

class CallTable {
 public:
  using Answer = std::function<Values(Runtime&, const standin::Slots&)>;

  // `answer` takes the Runtime and then the call's arguments, with an Address for each pointer or
  // handle. It may leave out the last ones, or take more, which are then zero. If it returns
  // nothing, the call succeeds unless it throws CallFailed. Spaces part the names.
  template <class Function>
  void add(std::string_view names, Function answer) {
    add_typed(names, +answer);
  }

  // Null if it is not known.
  const Answer* find(const std::string& name) const;
  std::vector<std::string> names() const;

 private:
  template <class T>
  static T take(const std::uint64_t*& next) {
    T value;
    std::memcpy(static_cast<void*>(&value), next, sizeof value);
    next += (sizeof value + 7) / 8;
    return value;
  }

  template <class Result, class... Args>
  void add_typed(std::string_view names, Result (*answer)(Runtime&, Args...)) {
    add_answer(names, [answer](Runtime& runtime, const standin::Slots& slots) {
      [[maybe_unused]] const std::uint64_t* next = slots.data();
      // Braces make the arguments be taken from left to right.
      const std::tuple<Runtime&, Args...> arguments{runtime, take<Args>(next)...};
      Values values{};
      if constexpr (std::is_void_v<Result>) {
        std::apply(answer, arguments);
      } else {
        const Result result = std::apply(answer, arguments);
        std::memcpy(values.data(), &result, sizeof result);
      }
      return values;
    });
  }

  void add_answer(std::string_view names, const Answer& answer);

  std::map<std::string, Answer> answers_;
};

const CallTable& known_calls();

void add_error_calls(CallTable& table);
void add_device_calls(CallTable& table);
void add_memory_calls(CallTable& table);
void add_copy_calls(CallTable& table);
void add_stream_calls(CallTable& table);
void add_kernel_calls(CallTable& table);
void add_graph_calls(CallTable& table);
void add_graph_node_calls(CallTable& table);
void add_texture_calls(CallTable& table);
void add_blas_calls(CallTable& table);

}  // namespace gpulab::runtime

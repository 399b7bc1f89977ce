// Makes a function that hands its arguments to gpulab, from the declaration of the real one.
#pragma once

#include <cstring>
#include <type_traits>

#include "standin/protocol.hpp"

namespace gpulab::standin {

// Gives the bytes of the result.
std::array<std::uint64_t, 4> forward(const char* name, const Slots& arguments);

template <const auto& Name, class Result, class... Args>
Result forwarder(Args... arguments) {
  static_assert((((sizeof(Args) + 7) / 8) + ... + 0) <= Slots().size());
  Slots slots{};
  [[maybe_unused]] std::uint64_t* next = slots.data();
  ((std::memcpy(next, &arguments, sizeof(Args)), next += (sizeof(Args) + 7) / 8), ...);
  const auto bytes = forward(Name.data(), slots);
  if constexpr (!std::is_void_v<Result>) {
    Result result;
    std::memcpy(static_cast<void*>(&result), bytes.data(), sizeof(Result));
    return result;
  }
}

template <const auto& Name, class Result, class... Args>
void (*forwarder_like(Result (* /*real*/)(Args...)))() {
  return reinterpret_cast<void (*)()>(&forwarder<Name, Result, Args...>);
}

}  // namespace gpulab::standin

// Exports `name`, with the signature of `real`. A function can be given a name only where its
// parameters are spelled out, but an indirect one is chosen by the loader, and can be a template.
#define GPULAB_FORWARD(name, real)                                            \
  static constexpr std::array name##_text = std::to_array(#name);             \
  extern "C" void (*choose_##name())() {                                      \
    return gpulab::standin::forwarder_like<name##_text>(decltype(&(real)){}); \
  }                                                                           \
  extern "C" void name##_export() asm(#name) __attribute__((ifunc("choose_" #name)));

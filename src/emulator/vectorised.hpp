// Loops over 32 lanes are several times quicker with AVX2 and FMA, which not every x86 processor
// has. `vectorised(lambda)` is compiled with and without them, and chooses when it is called.
#pragma once

namespace gpulab::emulator {

#ifdef __x86_64__

// What `function` calls is inlined, and so is compiled for AVX2 too.
template <class Function, class... Args>
[[gnu::target("avx2,fma,bmi2"), gnu::flatten]] auto with_avx2(const Function& function,
                                                              Args&... args) {
  return function(args...);
}

// Few processors come here, so the compiler need not spend time on it.
template <class Function, class... Args>
[[gnu::cold, gnu::noinline]] auto without_avx2(const Function& function, Args&... args) {
  return function(args...);
}

template <class Function>
auto vectorised(Function function) {
  return [function](auto&... args) {
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                          __builtin_cpu_supports("bmi2");
    return has_avx2 ? with_avx2(function, args...) : without_avx2(function, args...);
  };
}

#else

template <class Function>
Function vectorised(Function function) {
  return function;
}

#endif

}  // namespace gpulab::emulator

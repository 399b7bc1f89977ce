# The emulator's loops over 32 lanes are several times quicker with AVX2 and FMA, which x86
# processors have had since 2013. Turn this off to build for an older one.
include(CheckCXXSourceRuns)
check_cxx_source_runs([[int main() { return !__builtin_cpu_supports("x86-64-v3"); }]] has_avx2)
option(GPULAB_AVX2 "Compile the emulator for x86-64-v3" "${has_avx2}")

# The emulated program says where a multiply and an add are fused; our compiler must not.
target_compile_options(emulator PRIVATE -O3 -ffp-contract=off -fno-math-errno -fno-trapping-math)

# With the generic tuning, GCC copies arrays in halves and then stalls on reading them whole.
if(GPULAB_AVX2)
  target_compile_options(emulator PRIVATE -march=x86-64-v3 -mtune=skylake-avx512)
endif()
# At -O3, GCC 12 sees overlaps in std::string's own copies that are not there.
target_compile_options(emulator PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>")

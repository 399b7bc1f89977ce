# The emulated program says where a multiply and an add are fused; our compiler must not.
target_compile_options(emulator PRIVATE -O3 -ffp-contract=off -fno-math-errno -fno-trapping-math)

# With the generic tuning, GCC copies arrays in halves and then stalls on reading them whole.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_options(emulator PRIVATE -mtune=skylake-avx512)
endif()
# At -O3, GCC 12 sees overlaps in std::string's own copies that are not there.
target_compile_options(emulator PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>")

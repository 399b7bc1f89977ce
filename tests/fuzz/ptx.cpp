// For libFuzzer: see scripts/fuzz.
#include <cstdint>

#include "ptx/parser.hpp"
#include "ptx/tokens.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  gpulab::ptx::parse({reinterpret_cast<const char*>(data), size});
  return 0;
} catch (const gpulab::ptx::SyntaxError&) {
  return 0;
}

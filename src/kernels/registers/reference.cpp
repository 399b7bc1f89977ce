#include <cstddef>
#include <numeric>
#include <vector>

// Every step is linear, so the result for any input is a multiple of the result for an input of 1.
void reference(const unsigned* in, unsigned* out, std::size_t n, int work) {
  constexpr unsigned multiplier = 1664524;  // Even: an odd one would in time stir all to zero.
  std::vector<unsigned> ring(64);
  std::iota(ring.begin(), ring.end(), 1);
  for (int round = 0; round < work; ++round) {
    for (std::size_t k = 0; k < ring.size(); ++k)
      ring[k] = ring[k] * multiplier + ring[(k + 1) % ring.size()];
  }
  for (std::size_t i = 0; i < n; ++i) out[i] = ring[0] * in[i];
}

#include <cstddef>

// Any number of steps x = x * multiplier + increment come to one multiply and one add.
void reference(const unsigned* in, unsigned* out, std::size_t n, unsigned paths, int work) {
  constexpr unsigned multiplier = 1664525;
  unsigned scale = 1;
  unsigned increments = 0;
  for (int step = 0; step < work; ++step) {
    scale *= multiplier;
    increments = increments * multiplier + 1;
  }
  for (std::size_t i = 0; i < n; ++i) out[i] = scale * in[i] + increments * (2 * (i % paths) + 1);
}

// The right answer, in plain C++. Each parameter is named after a buffer, a size or a parameter of
// lab.json, in any order. Add long sums up in a double.
#include <cstddef>

void reference(const float* in, float* out, float factor, std::size_t n) {
  for (std::size_t i = 0; i < n; ++i) out[i] = factor * in[i];
}

#include <algorithm>
#include <cstddef>

void reference(const float* in, float* out, std::size_t n) { std::copy(in, in + n, out); }

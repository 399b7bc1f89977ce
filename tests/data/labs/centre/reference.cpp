#include <cstddef>
#include <numeric>

void reference(size_t n, float* data) {
  const double mean = std::accumulate(data, data + n, 0.0) / n;
  for (size_t i = 0; i < n; ++i) data[i] -= mean;
}

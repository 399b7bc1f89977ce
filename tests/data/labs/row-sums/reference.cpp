#include <cstddef>

void reference(const float* matrix, float* sums, int rows, int cols) {
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < cols; ++c) sums[r] += matrix[static_cast<size_t>(r) * cols + c];
  }
}

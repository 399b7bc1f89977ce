// A small C has too few tiles to use all the SMs, even if k is large. So k is now split into
// slices, and each block computes one slice of one tile. Then add-slices.cu adds up the partial
// products. Watch the time with --m 128 --n 128 --k 65536, where `vectorised` uses only one SM.
#include "vectorised.cu"

// `products` has room for one C for each slice. `share` is a multiple of `depth`.
__global__ void __launch_bounds__(threads, 2)
    matmul_split_k(const float* a, const float* b, float* products, int m, int n, int k,
                   int share) {
  const int begin = blockIdx.z * share;
  multiply_tile(a, b, products + size_t(blockIdx.z) * m * n, m, n, k, begin, min(k, begin + share));
}

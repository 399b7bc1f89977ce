// gpulab: lab=map-reduce block=256 tile=4096
// Each thread processes many elements, and each warp performs only two atomic operations.

__global__ void square_extremes(const float* in, float* smallest, float* largest, size_t n) {
  float low = INFINITY, high = 0;
  const size_t threads = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n; i += threads) {
    low = fminf(low, in[i] * in[i]);
    high = fmaxf(high, in[i] * in[i]);
  }
  for (int distance = 16; distance > 0; distance /= 2) {
    low = fminf(low, __shfl_down_sync(0xffffffff, low, distance));
    high = fmaxf(high, __shfl_down_sync(0xffffffff, high, distance));
  }
  if (threadIdx.x % 32 != 0) return;
  atomicMin(reinterpret_cast<int*>(smallest), __float_as_int(low));
  atomicMax(reinterpret_cast<int*>(largest), __float_as_int(high));
}

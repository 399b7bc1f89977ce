// gpulab: lab=reduction block=32
// cause: depends-on-order
__device__ unsigned started;
__device__ float pending;

// The block that starts last need not finish last.
__global__ void reduce(const float* in, float* total, size_t n) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = i < n ? in[i] : 0;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
  if (threadIdx.x > 0) return;
  const bool is_last = atomicInc(&started, gridDim.x - 1) == gridDim.x - 1;
  atomicAdd(&pending, sum);
  if (!is_last) return;
  const float all = atomicAdd(&pending, 0);
  atomicAdd(&pending, -all);
  atomicAdd(total, all);
}

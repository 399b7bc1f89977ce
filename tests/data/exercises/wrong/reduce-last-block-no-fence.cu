// gpulab: lab=reduction block=32 grid=16
// cause: missing-fence
__device__ unsigned finished;
__device__ float partials[16];

__global__ void reduce(const float* in, float* total, size_t n) {
  if (threadIdx.x > 0) return;
  float sum = 0;
  for (size_t i = blockIdx.x; i < n; i += gridDim.x) sum += in[i];
  partials[blockIdx.x] = sum;
  if (atomicInc(&finished, gridDim.x - 1) != gridDim.x - 1) return;
  sum = 0;
  for (int b = 0; b < gridDim.x; ++b) sum += partials[b];
  *total = sum;
}

// gpulab: lab=scale block=256

__global__ void scale(const float* in, float* out, float factor, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = factor * in[i];
}

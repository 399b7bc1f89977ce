// gpulab: lab=map-reduce
__global__ void square_extremes(const float* in, float* smallest, float* largest, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  atomicMin((int*)smallest, __float_as_int(in[i] * in[i]));
  atomicMax((int*)largest, __float_as_int(in[i] * in[i]));
}

// gpulab: lab=histogram
__global__ void histogram(const unsigned char* in, unsigned* bins, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(bins + in[i], 1u);
}

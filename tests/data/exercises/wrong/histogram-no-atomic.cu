// gpulab: lab=histogram
// cause: missing-atomic
__global__ void histogram(const unsigned char* in, unsigned* bins, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) bins[in[i]]++;
}

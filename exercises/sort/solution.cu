// gpulab: lab=sort block=256
// The thread with the lower index of a pair does its work, and writes only if it must swap.

__global__ void bitonic_step(unsigned* keys, unsigned n, unsigned mask) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x, partner = i ^ mask;
  if (partner < i || partner >= n) return;
  const unsigned a = keys[i], b = keys[partner];
  if (a <= b) return;
  keys[i] = b;
  keys[partner] = a;
}

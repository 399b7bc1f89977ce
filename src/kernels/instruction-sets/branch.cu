// One branch, with very little in it. NVIDIA's compiler makes no jump of it: every lane gets the
// store, under a predicate of its own. AMD's switches lanes off in the execution mask instead.
__global__ void halve_if_even(unsigned* data, unsigned* before, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const unsigned x = data[i];
  if (x % 2 == 0) data[i] = x / 2;
  before[i] = x;
}

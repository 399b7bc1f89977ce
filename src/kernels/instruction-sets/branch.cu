// A branch with a very short body. NVIDIA's compiler uses no jump for it: the whole warp gets the
// store instruction, and each thread's predicate decides whether that thread executes it. AMD's
// compiler disables threads in the execution mask instead.
__global__ void halve_if_even(unsigned* data, unsigned* before, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const unsigned x = data[i];
  if (x % 2 == 0) data[i] = x / 2;
  before[i] = x;
}

// A loop that each thread leaves at a different time. A predicate is not enough here, because the
// warp must jump back while any of its threads is still in the loop. Watch the active lanes fall.
__global__ void halve_until_odd(unsigned* data, unsigned* before, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned x = data[i];
  before[i] = x;
  while (x % 2 == 0 && x > 1) x /= 2;
  data[i] = x;
}

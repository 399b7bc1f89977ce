// One loop, which each lane leaves at a different time. A predicate is not enough now, since the
// warp has to jump back for as long as any lane needs to. Watch the active lanes fall.
__global__ void halve_until_odd(unsigned* data, unsigned* before, unsigned n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned x = data[i];
  before[i] = x;
  while (x % 2 == 0 && x > 1) x /= 2;
  data[i] = x;
}

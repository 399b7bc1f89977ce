// One step of a bitonic sorting network. Key i is compared with key i ^ mask, and the smaller goes
// to the lower index. The comparisons do not depend on the data, so all of them can run at once.
// But a sort needs hundreds of steps, and each one reads the whole array. Watch the sectors loaded.
__global__ void bitonic_step(unsigned* keys, unsigned n, unsigned mask) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x, partner = i ^ mask;
  if (partner < i || partner >= n) return;  // A key past the end counts as infinitely large.
  const unsigned a = keys[i], b = keys[partner];
  keys[i] = min(a, b);
  keys[partner] = max(a, b);
}

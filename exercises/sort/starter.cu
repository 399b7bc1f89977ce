// gpulab: lab=sort block=256
//
// Write one step of a bitonic sort. For each pair of indices i and i ^ mask that are both below n,
// put the smaller key at the lower index and the larger key at the higher one.
//
// gpulab launches your kernel as shown below, with many different sizes.
//
//   for (mask : 1,  3, 1,  7, 2, 1,  15, 4, 2, 1,  ...)
//     bitonic_step<<<(n + tile - 1) / tile, block>>>(keys, n, mask);
//
// To test your code, run `gpulab check sort.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain sort`.

__global__ void bitonic_step(unsigned* keys, unsigned n, unsigned mask) {
  // Your code.
}

// gpulab: lab=reduction block=256
//
// Add up n numbers into *total. You may add them in any order.
//
// gpulab launches your kernel as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   *total = 0;
//   reduce<<<(n + tile - 1) / tile, block>>>(in, total, n);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=N        the number of elements that each block covers (the default is one per thread)
//   grid=N        a fixed number of blocks
//   shared=BYTES  the size of an extern __shared__ array
//
// To test your code, run `gpulab check reduction.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain reduction`.

__global__ void reduce(const float* in, float* total, size_t n) {
  // Your code.
}

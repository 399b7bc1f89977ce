// gpulab: lab=histogram block=256
//
// Count how often each of the 256 possible values occurs in an array of n bytes.
//
// gpulab launches your kernel as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   bins[0] = ... = bins[255] = 0;
//   histogram<<<(n + tile - 1) / tile, block>>>(in, bins, n);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=N        the number of elements that each block covers (the default is one per thread)
//   grid=N        a fixed number of blocks
//   shared=BYTES  the size of an extern __shared__ array
//
// To test your code, run `gpulab check histogram.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain histogram`.

__global__ void histogram(const unsigned char* in, unsigned* bins, size_t n) {
  // Your code.
}

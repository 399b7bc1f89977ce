// gpulab: lab=divergence block=256
//
// Each element follows one of two paths. Start with x = in[i]. If i is even, repeat
// x = x * multiplier + 1, `steps` times. If i is odd, repeat x = x * multiplier + 3 instead. Then
// set out[i] = x. `out` is not initialised.
//
// gpulab launches your kernel as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   follow_paths<<<(n + tile - 1) / tile, block>>>(in, out, n, multiplier, steps);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=N        the number of elements that each block covers (the default is one per thread)
//   grid=N        a fixed number of blocks
//   shared=BYTES  the size of an extern __shared__ array
//
// To test your code, run `gpulab check divergence.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain divergence`.

__global__ void follow_paths(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                             int steps) {
  // Your code.
}

// gpulab: lab=vector-add block=256
//
// Add two vectors: sum[i] = a[i] + b[i], for each i below n. `sum` is not initialised.
//
// gpulab launches your kernel as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   add<<<(n + tile - 1) / tile, block>>>(a, b, sum, n);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=N        the number of elements that each block covers (the default is one per thread)
//   grid=N        a fixed number of blocks
//   shared=BYTES  the size of an extern __shared__ array
//
// To test your code, run `gpulab check vector-add.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain vector-add`.

__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  // Your code.
}

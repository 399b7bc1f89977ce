// gpulab: lab=matmul block=16x16 tile=16
//
// Multiply two matrices: c = a * b. `a` has m rows and k columns, `b` has k rows and n columns, and
// `c` has m rows and n columns. All are stored row by row. `c` is not initialised.
//
// gpulab launches your kernel as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   dim3 grid((n + tile.x - 1) / tile.x, (m + tile.y - 1) / tile.y);
//   matmul<<<grid, block>>>(a, b, c, m, n, k);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=32 or tile=32x8  the elements that each block covers (the default is one per thread)
//   shared=BYTES          the size of an extern __shared__ array
//
// To test your code, run `gpulab check matmul.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain matmul`.

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  // Your code.
}

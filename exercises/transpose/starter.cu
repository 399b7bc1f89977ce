// gpulab: lab=transpose block=32x32
//
// Transpose a matrix. `in` has `rows` rows of `cols` elements, and `out` has `cols` rows of `rows`
// elements. Both are stored row by row. `out` is not initialised.
//
// gpulab launches your kernel as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   dim3 grid((cols + tile.x - 1) / tile.x, (rows + tile.y - 1) / tile.y);
//   transpose<<<grid, block>>>(in, out, rows, cols);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=32 or tile=32x8  the elements that each block covers (the default is one per thread)
//   shared=BYTES          the size of an extern __shared__ array
//
// To test your code, run `gpulab check transpose.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain transpose`.

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  // Your code.
}

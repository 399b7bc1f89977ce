// gpulab: lab=convolution block=32x8
//
// Filter an image that has `rows` rows of `cols` pixels. `out` at (x, y) is the sum, for i and j
// from 0 to side - 1, of weights[j * side + i] times `in` at (x + i - radius, y + j - radius). For
// a position outside the image, use the nearest pixel on its edge. `out` is not initialised.
//
// gpulab launches your kernel as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   dim3 grid((cols + tile.x - 1) / tile.x, (rows + tile.y - 1) / tile.y);
//   convolve<<<grid, block>>>(in, weights, out, cols, rows);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=32 or tile=32x8  the elements that each block covers (the default is one per thread)
//   shared=BYTES          the size of an extern __shared__ array
//
// To test your code, run `gpulab check convolution.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain convolution`.

constexpr int radius = 3, side = 2 * radius + 1;

__global__ void convolve(const float* in, const float* weights, float* out, int cols, int rows) {
  // Your code.
}

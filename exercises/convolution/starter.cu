// gpulab: lab=convolution block=32x8
//
// Filter an image of `rows` rows of `cols` pixels. out at (x, y) is the sum, for i and j from 0
// to side - 1, of weights[j * side + i] times `in` at (x + i - radius, y + j - radius). Past an
// edge, take the nearest pixel that exists. out starts out unwritten.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   convolve<<<{ceil(cols / tile.x), ceil(rows / tile.y)}, block>>>(in, weights, out, cols, rows);
//
// `block` on the first line is the threads in a block. Add tile=32 or tile=32x8 there if a block
// is to cover that many elements and not one for each thread, or shared=BYTES for an extern
// __shared__ array.
//
// `gpulab check convolution.cu` tries it; add --hint if you are stuck. `gpulab explain
// convolution` is the lesson.

constexpr int radius = 3, side = 2 * radius + 1;

__global__ void convolve(const float* in, const float* weights, float* out, int cols, int rows) {
  // Your code.
}

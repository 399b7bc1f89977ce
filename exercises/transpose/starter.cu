// gpulab: lab=transpose block=32x32
//
// Transpose a matrix. `in` has `rows` rows of `cols` elements, one row after another, and `out`
// has `cols` rows of `rows`. out starts out unwritten.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   transpose<<<{ceil(cols / tile.x), ceil(rows / tile.y)}, block>>>(in, out, rows, cols);
//
// `block` on the first line is the threads in a block. Add tile=32 or tile=32x8 there if a block
// is to cover that many elements and not one for each thread, or shared=BYTES for an extern
// __shared__ array.
//
// `gpulab check transpose.cu` tries it; add --hint if you are stuck. `gpulab explain transpose`
// is the lesson.

__global__ void transpose(const float* in, float* out, int rows, int cols) {
  // Your code.
}

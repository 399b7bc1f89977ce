// gpulab: lab=matmul block=16x16 tile=16
//
// Multiply two matrices: c = a b. a has m rows of k elements, b has k rows of n, and c has m
// rows of n, each one row after another. c starts out unwritten.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   matmul<<<{ceil(n / tile.x), ceil(m / tile.y)}, block>>>(a, b, c, m, n, k);
//
// `block` on the first line is the threads in a block. Add tile=32 or tile=32x8 there if a block
// is to cover that many elements and not one for each thread, or shared=BYTES for an extern
// __shared__ array.
//
// `gpulab check matmul.cu` tries it; add --hint if you are stuck. `gpulab explain matmul` is the
// lesson.

__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  // Your code.
}

// gpulab: lab=vector-add block=256
//
// Add two vectors: sum[i] = a[i] + b[i], for each i below n. sum starts out unwritten.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   add<<<ceil(n / tile), block>>>(a, b, sum, n);
//
// `block` on the first line is the threads in a block. Add tile=N there if a block is to cover N
// elements and not one for each thread, grid=N for a fixed number of blocks, or shared=BYTES for
// an extern __shared__ array.
//
// `gpulab check vector-add.cu` tries it; add --hint if you are stuck. `gpulab explain
// vector-add` is the lesson.

__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  // Your code.
}

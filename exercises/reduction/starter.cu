// gpulab: lab=reduction block=256
//
// Add up n numbers into *total. The order is up to you.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   *total = 0;
//   reduce<<<ceil(n / tile), block>>>(in, total, n);
//
// `block` on the first line is the threads in a block. Add tile=N there if a block is to cover N
// elements and not one for each thread, grid=N for a fixed number of blocks, or shared=BYTES for
// an extern __shared__ array.
//
// `gpulab check reduction.cu` tries it; add --hint if you are stuck. `gpulab explain reduction`
// is the lesson.

__global__ void reduce(const float* in, float* total, size_t n) {
  // Your code.
}

// gpulab: lab=histogram block=256
//
// Count how often each of the 256 values occurs among n bytes.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   bins[0] = ... = bins[255] = 0;
//   histogram<<<ceil(n / tile), block>>>(in, bins, n);
//
// `block` on the first line is the threads in a block. Add tile=N there if a block is to cover N
// elements and not one for each thread, grid=N for a fixed number of blocks, or shared=BYTES for
// an extern __shared__ array.
//
// `gpulab check histogram.cu` tries it; add --hint if you are stuck. `gpulab explain histogram`
// is the lesson.

__global__ void histogram(const unsigned char* in, unsigned* bins, size_t n) {
  // Your code.
}

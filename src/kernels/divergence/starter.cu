// gpulab: lab=divergence block=256
//
// Each element follows one of two paths. Start from x = in[i]. If i is even, repeat x = x *
// multiplier + 1, `steps` times; if it is odd, repeat x = x * multiplier + 3. Then out[i] = x.
// out starts out unwritten.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   follow_paths<<<ceil(n / tile), block>>>(in, out, n, multiplier, steps);
//
// `block` on the first line is the threads in a block. Add tile=N there if a block is to cover N
// elements and not one for each thread, grid=N for a fixed number of blocks, or shared=BYTES for
// an extern __shared__ array.
//
// `gpulab check divergence.cu` tries it; add --hint if you are stuck. `gpulab explain
// divergence` is the lesson.

__global__ void follow_paths(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                             int steps) {
  // Your code.
}

// gpulab: lab=particles block=256
//
// Move n particles by one step, in place: each position grows by its velocity times dt. Each
// coordinate has an array of its own.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   update<<<ceil(n / tile), block>>>(x, y, z, vx, vy, vz, dt, n);
//
// `block` on the first line is the threads in a block. Add tile=N there if a block is to cover N
// elements and not one for each thread, grid=N for a fixed number of blocks, or shared=BYTES for
// an extern __shared__ array.
//
// `gpulab check particles.cu` tries it; add --hint if you are stuck. `gpulab explain particles`
// is the lesson.

__global__ void update(float* x, float* y, float* z, const float* vx, const float* vy,
                       const float* vz, float dt, size_t n) {
  // Your code.
}

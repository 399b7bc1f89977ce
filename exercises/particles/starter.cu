// gpulab: lab=particles block=256
//
// Move n particles by one time step, in place: add velocity * dt to each position. Each coordinate
// has its own array.
//
// gpulab launches your kernel as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   update<<<(n + tile - 1) / tile, block>>>(x, y, z, vx, vy, vz, dt, n);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=N        the number of elements that each block covers (the default is one per thread)
//   grid=N        a fixed number of blocks
//   shared=BYTES  the size of an extern __shared__ array
//
// To test your code, run `gpulab check particles.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain particles`.

__global__ void update(float* x, float* y, float* z, const float* vx, const float* vy,
                       const float* vz, float dt, size_t n) {
  // Your code.
}

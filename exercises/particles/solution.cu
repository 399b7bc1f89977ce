// gpulab: lab=particles block=256
// Neighbouring threads update neighbouring particles, so the accesses to all six arrays are
// coalesced.

__global__ void update(float* x, float* y, float* z, const float* vx, const float* vy,
                       const float* vz, float dt, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  x[i] += vx[i] * dt;
  y[i] += vy[i] * dt;
  z[i] += vz[i] * dt;
}

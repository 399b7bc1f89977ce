// gpulab: lab=particles block=256
// cause: not-a-number
__global__ void update(float* x, float* y, float* z, const float* vx, const float* vy,
                       const float* vz, float dt, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  x[i] += sqrtf(-vx[i] * vx[i] - 1) * dt;
  y[i] += vy[i] * dt;
  z[i] += vz[i] * dt;
}

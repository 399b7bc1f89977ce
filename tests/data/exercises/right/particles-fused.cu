// gpulab: lab=particles
__global__ void update(float* x, float* y, float* z, const float* vx, const float* vy,
                       const float* vz, float dt, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    x[i] = fmaf(vx[i], dt, x[i]);
    y[i] = __fadd_rn(y[i], __fmul_rn(vy[i], dt));
    z[i] = z[i] + double(vz[i]) * dt;
  }
}

// The same step, position += velocity * dt, on two layouts of the same particles.

// An array of structures. One particle fills one 32-byte sector, so when a warp reads x it fetches
// 32 sectors and wants an eighth of each. Mass and charge travel too, though nobody asked.
struct Particle {
  float x, y, z;
  float vx, vy, vz;
  float mass, charge;
};

__global__ void update_aos(Particle* particles, float dt, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  Particle& p = particles[i];
  p.x += p.vx * dt;
  p.y += p.vy * dt;
  p.z += p.vz * dt;
}

// A structure of arrays. A warp's 32 values of x are neighbours and fill 4 sectors, and the fields
// that the step does not use stay where they are. Watch the bandwidth rise.
__global__ void update_soa(float* __restrict__ x, float* __restrict__ y, float* __restrict__ z,
                           const float* __restrict__ vx, const float* __restrict__ vy,
                           const float* __restrict__ vz, float dt, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  x[i] += vx[i] * dt;
  y[i] += vy[i] * dt;
  z[i] += vz[i] * dt;
}

// The same update, position += velocity * dt, for two memory layouts of the same particles.

// An array of structures. Each particle fills one 32-byte sector, so a warp that reads x fetches 32
// sectors and uses an eighth of each. Mass and charge are fetched too, although they are not used.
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

// A structure of arrays. A warp's 32 values of x are adjacent and fill 4 sectors, and the unused
// fields are not fetched. Watch the bandwidth rise.
__global__ void update_soa(float* __restrict__ x, float* __restrict__ y, float* __restrict__ z,
                           const float* __restrict__ vx, const float* __restrict__ vy,
                           const float* __restrict__ vz, float dt, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;
  x[i] += vx[i] * dt;
  y[i] += vy[i] * dt;
  z[i] += vz[i] * dt;
}

// Kernels with little to run side by side: few warps, or one long chain of dependent steps.

// Sums an array with one block of up to 1024 threads, a power of two.
__global__ void block_sum(const float* in, float* out, int n) {
  __shared__ float partial[1024];
  float sum = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) sum += in[i];
  partial[threadIdx.x] = sum;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0) *out = partial[0];
}

// A prefix sum as on a CPU, for one thread.
__global__ void running_total(const int* in, int* out, int n) {
  int total = 0;
  for (int i = 0; i < n; ++i) {
    total += in[i];
    out[i] = total;
  }
}

// y = a * x + y in a grid-stride loop.
__global__ void saxpy(const float* x, float* y, float a, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    y[i] = a * x[i] + y[i];
  }
}

// Each thread throws darts at a square and counts those inside the quarter circle.
__global__ void darts(int* hits, int throws) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned state = id * 2654435761u + 1;
  int inside = 0;
  for (int i = 0; i < throws; ++i) {
    state = state * 1664525u + 1013904223u;
    float x = (state >> 8) / 16777216.0f;
    state = state * 1664525u + 1013904223u;
    float y = (state >> 8) / 16777216.0f;
    if (x * x + y * y < 1) ++inside;
  }
  hits[id] = inside;
}

// Iterates z = z * z + c on the real line: one fma a step.
__global__ void quadratic_map(float* z, float c, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float value = z[i];
  for (int s = 0; s < steps; ++s) value = fmaf(value, value, c);
  z[i] = value;
}

// Advances a xorshift generator in each thread.
__global__ void xorshift(unsigned* states, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned x = states[i] + 1;
  for (int s = 0; s < steps; ++s) {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
  }
  states[i] = x;
}

// Follows a bead on a curved wire, with a sine, a square root and a division in each step.
__global__ void bead(float* position, float dt, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = position[i], v = 0;
  for (int s = 0; s < steps; ++s) {
    float slope = sinf(x);
    v -= dt * slope / sqrtf(1 + slope * slope);
    x += dt * v;
  }
  position[i] = x;
}

// Integrates the Lorenz system by Euler's method in double precision.
__global__ void lorenz(double* start, double dt, int steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double x = start[i], y = 1, z = 1;
  for (int s = 0; s < steps; ++s) {
    double dx = 10 * (y - x), dy = x * (28 - z) - y, dz = x * y - 8.0 / 3 * z;
    x += dt * dx;
    y += dt * dy;
    z += dt * dz;
  }
  start[i] = x;
}

// Chases links, each scrambled so that a table of 0, 1, 2... makes one long random cycle.
__global__ void chase(const unsigned* links, unsigned* end, unsigned mask, int hops) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned at = (i * 40503u) & mask;
  for (int h = 0; h < hops; ++h) at = (links[at] * 1664525u + 1013904223u) & mask;
  end[i] = at;
}

// x + 1 / (x + 1 / (x + ...)), in double precision.
__global__ void continued_fraction(double* values, int depth) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double x = values[i] + 2, fraction = 1;
  for (int level = 0; level < depth; ++level) fraction = x + 1 / fraction;
  values[i] = fraction;
}

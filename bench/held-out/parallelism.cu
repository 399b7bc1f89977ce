// Kernels that give the GPU too little to do at once. cases.json lists their launches.

// The energy of each channel of a recording, with one thread for each channel.
__global__ void channel_energy(const float* samples, float* energy, int frames, int channels) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  if (c >= channels) return;
  float sum = 0.0f;
  for (int f = 0; f < frames; f++) sum += samples[f * channels + c] * samples[f * channels + c];
  energy[c] = sum;
}

// A few blocks clamp a whole array.
__global__ void clamp_all(const float* in, float* out, int n, float limit) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[i] = fminf(fmaxf(in[i], -limit), limit);
}

// Each query goes through all the points.
__global__ void nearest_point(const float* points, const float* queries, int* nearest, int n) {
  int q = blockIdx.x * blockDim.x + threadIdx.x;
  float x = queries[2 * q], y = queries[2 * q + 1], best = 1e30f;
  int found = 0;
  for (int p = 0; p < n; p++) {
    float dx = points[2 * p] - x, dy = points[2 * p + 1] - y;
    if (dx * dx + dy * dy < best) best = dx * dx + dy * dy, found = p;
  }
  nearest[q] = found;
}

// Euler's method for the Lorenz equations.
__global__ void lorenz(const float* start, float* end, int steps, float dt) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = start[i], y = 1.0f, z = 20.0f;
  for (int s = 0; s < steps; s++) {
    float dx = 10.0f * (y - x), dy = x * (28.0f - z) - y, dz = x * y - 2.667f * z;
    x += dt * dx, y += dt * dy, z += dt * dz;
  }
  end[i] = x + y + z;
}

// A finite automaton reads a text. Each state depends on the one before.
__global__ void scan_texts(const unsigned char* texts, const int* table, int* states, int length) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int state = 0;
  for (int k = 0; k < length; k++)
    state = table[state * 128 + texts[k * gridDim.x * blockDim.x + t]];
  states[t] = state;
}

// One block of three threads for each vector.
__global__ void cross_products(const float* a, const float* b, float* out) {
  int first = 3 * blockIdx.x, next = (threadIdx.x + 1) % 3, last = (threadIdx.x + 2) % 3;
  out[first + threadIdx.x] = a[first + next] * b[first + last] - a[first + last] * b[first + next];
}

// One block for each patch of 8 x 2 pixels.
__global__ void halve_image(const float* in, float* out, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  const float* corner = in + 4 * y * width + 2 * x;
  out[y * width + x] = 0.25f * (corner[0] + corner[1] + corner[2 * width] + corner[2 * width + 1]);
}

// A block keeps a long stretch in shared memory, and writes the differences of its neighbours.
__global__ void differences(const float* in, float* out, int stretch) {
  extern __shared__ float kept[];
  int first = blockIdx.x * stretch;
  for (int i = threadIdx.x; i < stretch; i += blockDim.x) kept[i] = in[first + i];
  __syncthreads();
  for (int i = threadIdx.x; i < stretch; i += blockDim.x)
    out[first + i] = kept[i] - kept[max(i - 1, 0)];
}

// Each block makes a large table of gains, and then applies it.
__global__ void apply_gains(const int* levels, float* out, int n) {
  __shared__ float gains[11000];
  for (int i = threadIdx.x; i < 11000; i += blockDim.x) gains[i] = sqrtf(i);
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[i] = gains[levels[i] * 83 + i % 83];
}

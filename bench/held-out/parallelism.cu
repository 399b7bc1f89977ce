// Kernels that give the GPU little to do at once. cases.json lists their launches.

// The mean and variance of each column of a tall table, with one thread for each column.
__global__ void column_statistics(const float* table, float* mean, float* variance, int rows,
                                  int cols) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  if (c >= cols) return;
  float sum = 0.0f, squares = 0.0f;
  for (int r = 0; r < rows; r++) {
    float v = table[r * cols + c];
    sum += v;
    squares += v * v;
  }
  float m = sum / rows;
  mean[c] = m;
  variance[c] = squares / rows - m * m;
}

// The largest difference between two arrays, found by a single block of 256 threads.
__global__ void largest_difference(const float* a, const float* b, float* result, int n) {
  __shared__ float largest[256];
  int t = threadIdx.x;
  float mine = 0.0f;
  for (int i = t; i < n; i += blockDim.x) mine = fmaxf(mine, fabsf(a[i] - b[i]));
  largest[t] = mine;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half) largest[t] = fmaxf(largest[t], largest[t + half]);
    __syncthreads();
  }
  if (t == 0) *result = largest[0];
}

// Each thread counts the primes in its own range by trial division.
__global__ void count_primes(int* counts, int first, int per_thread) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  int count = 0;
  for (int k = 0; k < per_thread; k++) {
    int n = first + t * per_thread + k;
    bool prime = n >= 2;
    for (int d = 2; prime && d * d <= n; d++) prime = n % d != 0;
    if (prime) count++;
  }
  counts[t] = count;
}

// Advances Van der Pol oscillators by many small time steps.
__global__ void oscillators(float* position, float* velocity, int n, int steps, float mu,
                            float dt) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float x = position[i], v = velocity[i];
  for (int s = 0; s < steps; s++) {
    v += dt * (mu * (1.0f - x * x) * v - x);
    x += dt * v;
  }
  position[i] = x;
  velocity[i] = v;
}

// Celsius to Fahrenheit, with a block of one thread for each value.
__global__ void to_fahrenheit(const float* celsius, float* fahrenheit, int n) {
  int i = blockIdx.x;
  if (i < n) fahrenheit[i] = celsius[i] * 1.8f + 32.0f;
}

// Multiplies pairs of 4 x 4 matrices, with a block of 4 x 4 threads for each pair.
__global__ void compose_transforms(const float* a, const float* b, float* product) {
  int base = blockIdx.x * 16, row = threadIdx.y, col = threadIdx.x;
  float sum = 0.0f;
  for (int k = 0; k < 4; k++) sum += a[base + row * 4 + k] * b[base + k * 4 + col];
  product[base + row * 4 + col] = sum;
}

// Scales each row to unit length, keeping the whole row in shared memory; for 128 threads.
__global__ void normalise_rows(const float* in, float* out, int cols) {
  extern __shared__ float row[];
  __shared__ float partial[128];
  int t = threadIdx.x, base = blockIdx.x * cols;
  float squares = 0.0f;
  for (int c = t; c < cols; c += blockDim.x) {
    row[c] = in[base + c];
    squares += row[c] * row[c];
  }
  partial[t] = squares;
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half) partial[t] += partial[t + half];
    __syncthreads();
  }
  float scale = rsqrtf(partial[0] + 1e-12f);
  for (int c = t; c < cols; c += blockDim.x) out[base + c] = row[c] * scale;
}

// The commonest value below 128 in each series, with counters in shared memory; for 64 threads.
__global__ void commonest_value(const unsigned char* values, int* mode, int series, int length) {
  __shared__ int counts[128][64];
  int t = threadIdx.x, s = blockIdx.x * blockDim.x + t;
  if (s >= series) return;
  for (int v = 0; v < 128; v++) counts[v][t] = 0;
  for (int k = 0; k < length; k++) counts[values[k * series + s] % 128][t]++;
  int best = 0, most = 0;
  for (int v = 0; v < 128; v++) {
    if (counts[v][t] > most) {
      most = counts[v][t];
      best = v;
    }
  }
  mode[s] = best;
}

// Kernels that keep their working data in shared memory or in an array of each thread's own.

// Reverses each block's stretch of an array through dynamic shared memory.
__global__ void reverse_chunks(const float* in, float* out, int chunk) {
  extern __shared__ float staged[];
  int base = blockIdx.x * chunk;
  for (int i = threadIdx.x; i < chunk; i += blockDim.x) staged[i] = in[base + i];
  __syncthreads();
  for (int i = threadIdx.x; i < chunk; i += blockDim.x) out[base + i] = staged[chunk - 1 - i];
}

// A moving sum, with each thread's last `window` samples in a ring in shared memory.
__global__ void moving_sum(const float* in, float* out, int window, int samples) {
  extern __shared__ float rings[];
  int channel = blockIdx.x * blockDim.x + threadIdx.x, channels = gridDim.x * blockDim.x;
  float sum = 0;
  for (int t = 0; t < samples; ++t) {
    int slot = (t & (window - 1)) * blockDim.x + threadIdx.x;
    float x = in[t * channels + channel];
    if (t >= window) sum -= rings[slot];
    rings[slot] = x;
    sum += x;
    out[t * channels + channel] = sum;
  }
}

// Multiplies square matrices in 16 x 16 tiles, held in at least 2 KiB of dynamic shared memory.
__global__ void tiled_matmul(const float* a, const float* b, float* c, int n) {
  extern __shared__ float tiles[];
  float* tile_a = tiles;
  float* tile_b = tiles + 256;
  int tx = threadIdx.x, ty = threadIdx.y;
  int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
  float sum = 0;
  for (int base = 0; base < n; base += 16) {
    tile_a[ty * 16 + tx] = a[row * n + base + tx];
    tile_b[ty * 16 + tx] = b[(base + ty) * n + col];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += tile_a[ty * 16 + k] * tile_b[k * 16 + tx];
    __syncthreads();
  }
  c[row * n + col] = sum;
}

// Sorts each block's 512 keys by a bitonic network, a thread to each pair.
__global__ void bitonic(float* data) {
  __shared__ float keys[512];
  int t = threadIdx.x;
  float* mine = data + blockIdx.x * 512;
  keys[t] = mine[t];
  keys[t + 256] = mine[t + 256];
  for (int size = 2; size <= 512; size *= 2) {
    for (int gap = size / 2; gap > 0; gap /= 2) {
      __syncthreads();
      int low = 2 * t - (t & (gap - 1));
      float a = keys[low], b = keys[low + gap];
      if ((a > b) == ((low & size) == 0)) {
        keys[low] = b;
        keys[low + gap] = a;
      }
    }
  }
  __syncthreads();
  mine[t] = keys[t];
  mine[t + 256] = keys[t + 256];
}

// The commonest of each thread's samples, counted in an array of its own.
template <int Bins>
__global__ void commonest(const unsigned char* in, int* out, int samples) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, n = gridDim.x * blockDim.x;
  int counts[Bins] = {};
  for (int s = 0; s < samples; ++s) ++counts[in[s * n + i] % Bins];
  int best = 0;
  for (int b = 1; b < Bins; ++b) {
    if (counts[b] > counts[best]) best = b;
  }
  out[i] = best;
}

// The median of up to 32 samples a thread, by insertion sort.
__global__ void median(const float* in, float* out, int samples) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, n = gridDim.x * blockDim.x;
  float sorted[32];
  for (int s = 0; s < samples; ++s) {
    float x = in[s * n + i];
    int at = s;
    for (; at > 0 && sorted[at - 1] > x; --at) sorted[at] = sorted[at - 1];
    sorted[at] = x;
  }
  out[i] = sorted[samples / 2];
}

// Solves a diagonally dominant tridiagonal system of up to 512 unknowns in each thread.
__global__ void tridiagonal(const float* rhs, float* x, int size) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, n = gridDim.x * blockDim.x;
  float upper[512], value[512];
  float u = 0, v = 0;
  for (int k = 0; k < size; ++k) {
    u = 1 / (4 - u);
    v = (rhs[k * n + i] - v) * u;
    upper[k] = u;
    value[k] = v;
  }
  float next = 0;
  for (int k = size - 1; k >= 0; --k) {
    next = value[k] - upper[k] * next;
    x[k * n + i] = next;
  }
}

// The edit distance from each thread's word to a query, both of `length` letters, up to 63.
__global__ void edit_distance(const char* words, const char* query, int* out, int length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int row[64];
  for (int c = 0; c <= length; ++c) row[c] = c;
  for (int r = 1; r <= length; ++r) {
    char letter = words[i * length + r - 1];
    int diagonal = row[0];
    row[0] = r;
    for (int c = 1; c <= length; ++c) {
      int above = row[c];
      row[c] = min(min(above, row[c - 1]) + 1, diagonal + (letter != query[c - 1]));
      diagonal = above;
    }
  }
  out[i] = row[length];
}

// Adds an echo to a signal, with each thread's latest 128 samples in an array of its own.
__global__ void add_echo(const float* in, float* out, int length, int delay) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  float ring[128] = {}, sample = 0;
  for (int step = 0; step < length; ++step) {
    sample = in[step * threads + i] + 0.5f * ring[(step - delay) & 127];
    ring[step & 127] = sample;
  }
  out[i] = sample;
}

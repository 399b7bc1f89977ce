// Kernels that use memory awkwardly. cases.json lists their launches.

// Six planes become records of six fields, one plane at a time.
__global__ void interleave(const float* planes, float* records, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) records[6 * i + blockIdx.y] = planes[blockIdx.y * n + i];
}

// The upper triangle of a matrix is copied to the lower one.
__global__ void make_symmetric(double* matrix, int n) {
  int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (col < n && row < col) matrix[col * n + row] = matrix[row * n + col];
}

// A shuffle by an odd multiplier. n is a power of two.
__global__ void shuffle_items(const int* in, int* out, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i * 40503u & (n - 1)] = in[i];
}

// The sum and the count of the points in each of 12 clusters.
__global__ void cluster_totals(const float* x, const int* labels, float* sums, int* counts, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  atomicAdd(&sums[labels[i] % 12], x[i]);
  atomicAdd(&counts[labels[i] % 12], 1);
}

// Which of 128 values occur, as the bits of four words.
__global__ void values_seen(const unsigned char* bytes, unsigned* bits, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicOr(&bits[bytes[i] / 32], 1u << bytes[i] % 32);
}

// Each thread counts how often each of 40 digits occurs in its own sequence.
__global__ void count_digits(const int* in, int* out, int n, int length) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= n) return;
  int counts[40] = {};
  for (int k = 0; k < length; k++) counts[in[k * n + t] % 40]++;
  for (int digit = 0; digit < 40; digit++) out[digit * n + t] = counts[digit];
}

// A point of a Bezier curve, by de Casteljau's method.
__global__ void bezier(const float* controls, float* curve, int n, int degree) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float t = float(i) / n, points[48];
  for (int k = 0; k <= degree; k++) points[k] = controls[k];
  for (int left = degree; left > 0; left--) {
    for (int k = 0; k < left; k++) points[k] += t * (points[k + 1] - points[k]);
  }
  curve[i] = points[0];
}

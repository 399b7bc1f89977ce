// Three kernels in CUDA. kernels.cl has the same ones in OpenCL C, line for line.

__global__ void add(const float* a, const float* b, float* sum, long n) {
  const long i = long{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}

constexpr int block = 256;

__global__ void reduce(const float* in, float* partials, long n) {
  __shared__ float values[block];
  const int t = threadIdx.x;
  const long i = long{blockIdx.x} * blockDim.x + threadIdx.x;
  values[t] = i < n ? in[i] : 0.0f;
  for (int width = block / 2; width > 0; width /= 2) {
    __syncthreads();
    if (t < width) values[t] += values[t + width];
  }
  if (t == 0) partials[blockIdx.x] = values[0];
}

constexpr int tile = 16;

__global__ void matmul(const float* a, const float* b, float* c, long n) {
  __shared__ float a_tile[tile][tile], b_tile[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const long col = blockIdx.x * blockDim.x + threadIdx.x;
  const long row = blockIdx.y * blockDim.y + threadIdx.y;

  float sum = 0;
  for (long start = 0; start < n; start += tile) {
    a_tile[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0.0f;
    b_tile[y][x] = start + y < n && col < n ? b[(start + y) * n + col] : 0.0f;
    __syncthreads();
    for (int i = 0; i < tile; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();
  }
  if (row < n && col < n) c[row * n + col] = sum;
}

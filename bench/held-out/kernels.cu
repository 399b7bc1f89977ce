// Everyday kernels that test the time estimate. cases.json lists their launches.

// One explicit step of the heat equation on the interior of a cube.
__global__ void heat_step_3d(const float* in, float* out, int n, float alpha) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
  int i = (z * n + y) * n + x;
  float around = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n];
  out[i] = in[i] + alpha * (around - 6.0f * in[i]);
}

// A dense layer, y = relu(W x + b), with one warp for each row.
__global__ void dense_layer(const float* w, const float* x, const float* bias, float* y, int rows,
                            int cols) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  int lane = threadIdx.x % 32;
  if (row >= rows) return;
  float sum = 0.0f;
  for (int c = lane; c < cols; c += 32) sum += w[row * cols + c] * x[c];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
  if (lane == 0) y[row] = fmaxf(sum + bias[row], 0.0f);
}

__device__ unsigned scramble(unsigned x) {
  x = (x ^ (x >> 15)) * 0x9e3779b1u;
  x = (x ^ (x >> 13)) * 0x6c8e9cf5u;
  return x ^ (x >> 16);
}

// The means of samples drawn from the data with replacement.
__global__ void bootstrap_means(const float* data, float* means, unsigned n, int samples,
                                int draws) {
  int s = blockIdx.x * blockDim.x + threadIdx.x;
  if (s >= samples) return;
  float sum = 0.0f;
  for (int d = 0; d < draws; d++) sum += data[scramble(s * draws + d) % n];
  means[s] = sum / draws;
}

// The 64-bit FNV-1a hash of each fixed-length record.
__global__ void hash_records(const unsigned char* bytes, unsigned long long* hashes, int records,
                             int length) {
  int r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r >= records) return;
  unsigned long long hash = 14695981039346656037ull;
  for (int k = 0; k < length; k++) hash = (hash ^ bytes[r * length + k]) * 1099511628211ull;
  hashes[r] = hash;
}

// Great-circle distances in kilometres between all pairs of places, in double precision.
__global__ void great_circle(const double* lat, const double* lon, double* distance, int n) {
  int j = blockIdx.x * blockDim.x + threadIdx.x;
  int i = blockIdx.y * blockDim.y + threadIdx.y;
  if (i >= n || j >= n) return;
  double a = sin(0.5 * (lat[j] - lat[i]));
  double b = sin(0.5 * (lon[j] - lon[i]));
  double h = a * a + cos(lat[i]) * cos(lat[j]) * b * b;
  distance[i * n + j] = 2.0 * 6371.0 * asin(sqrt(fmin(h, 1.0)));
}

// The height of a pond's surface under damped ripples from several drops.
__global__ void ripples(const float2* drops, float* surface, int width, int height, int count,
                        float time) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float px = 2.0f * x / width - 1.0f, py = 2.0f * y / height - 1.0f;
  float sum = 0.0f;
  for (int k = 0; k < count; k++) {
    float dx = px - drops[k].x, dy = py - drops[k].y;
    float r = sqrtf(dx * dx + dy * dy);
    sum += expf(-2.0f * r) * cosf(40.0f * r - time) / (1.0f + r);
  }
  surface[y * width + x] = sum;
}

// The strength of the edges in a grey image, by the Sobel operator.
__global__ void sobel_edges(const unsigned char* in, unsigned char* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
  const unsigned char* here = in + y * width + x;
  const unsigned char* above = here - width;
  const unsigned char* below = here + width;
  int gx = above[1] + 2 * here[1] + below[1] - above[-1] - 2 * here[-1] - below[-1];
  int gy = below[-1] + 2 * below[0] + below[1] - above[-1] - 2 * above[0] - above[1];
  out[y * width + x] = min(abs(gx) + abs(gy), 255);
}

// Walks down a binary tree of thresholds, again and again, each walk choosing the next one's input.
__global__ void walk_trees(const float* thresholds, const float* features, int* leaves, int depth,
                           int walks) {
  int t = blockIdx.x * blockDim.x + threadIdx.x, leaf = t;
  for (int walk = 0; walk < walks; walk++) {
    int node = 1;
    for (int level = 0; level < depth; level++)
      node = 2 * node + (features[(leaf * 16 + level) & 65535] > thresholds[node]);
    leaf = node + t;
  }
  leaves[t] = leaf;
}

// The cosine transform of each row of 32 values, straight from its definition.
__global__ void cosine_transform(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, first = i / 32 * 32;
  float sum = 0.0f;
  for (int k = 0; k < 32; k++) sum += in[first + k] * cospif((k + 0.5f) * (i % 32) / 32);
  out[i] = sum;
}

// Deals elements out to piles, as cards are dealt.
__global__ void deal_to_piles(const int* in, int* out, int piles, int each) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i % piles * each + i / piles] = in[i];
}

// The best value that fits each thread's own knapsack.
__global__ void knapsack(const int* weights, const int* values, int* best, int items) {
  int t = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  int worth[100] = {};
  for (int item = 0; item < items; item++) {
    int weight = 1 + weights[item * threads + t] % 8, value = values[item * threads + t];
    for (int room = 99; room >= weight; room--)
      worth[room] = max(worth[room], worth[room - weight] + value);
  }
  best[t] = worth[99];
}

// Everyday kernels that test the time estimate. cases.json lists their launches.

// One step of the wave equation on the interior of a square.
__global__ void wave_step(const float* before, const float* now, float* after, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  int i = y * n + x;
  float curve = now[i - 1] + now[i + 1] + now[i - n] + now[i + n] - 4.0f * now[i];
  after[i] = 2.0f * now[i] - before[i] + 0.2f * curve;
}

// One step of the Adam optimiser.
__global__ void adam(const float* gradient, float* mean, float* variance, float* weight, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float m = 0.9f * mean[i] + 0.1f * gradient[i];
  float v = 0.999f * variance[i] + 0.001f * gradient[i] * gradient[i];
  mean[i] = m, variance[i] = v;
  weight[i] -= 0.001f * m / (sqrtf(v) + 1e-8f);
}

// Each row is scaled to a mean square of one, by a warp.
__global__ void scale_rows(const float* in, float* out, int cols) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  float sum = 0.0f;
  for (int c = lane; c < cols; c += 32) sum += in[row * cols + c] * in[row * cols + c];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(0xffffffff, sum, step);
  float scale = rsqrtf(sum / cols);
  for (int c = lane; c < cols; c += 32) out[row * cols + c] = in[row * cols + c] * scale;
}

// The price of a call option, by the formula of Black and Scholes.
__global__ void option_prices(const float* spot, const float* years, float* price, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float s = 100.0f + 20.0f * spot[i], t = 1.5f + years[i], spread = 0.3f * sqrtf(t);
  float d = (logf(s / 100.0f) + 0.065f * t) / spread;
  price[i] = s * normcdff(d) - 100.0f * expf(-0.02f * t) * normcdff(d - spread);
}

// The number of differing bits between all pairs of fingerprints.
__global__ void bit_distances(const unsigned* prints, int* distances, int n, int words) {
  int a = blockIdx.y * blockDim.y + threadIdx.y, b = blockIdx.x * blockDim.x + threadIdx.x;
  int distance = 0;
  for (int w = 0; w < words; w++) distance += __popc(prints[w * n + a] ^ prints[w * n + b]);
  distances[a * n + b] = distance;
}

// One step of relaxing the shortest paths through node k.
__global__ void relax_paths(const int* in, int* out, int n, int k) {
  int j = blockIdx.x * blockDim.x + threadIdx.x, i = blockIdx.y;
  if (j < n) out[i * n + j] = min(in[i * n + j], in[i * n + k] + in[k * n + j]);
}

// The angle between each place on a sphere and the next, from latitudes and longitudes.
__global__ void great_circles(const float2* places, float* angles, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + 1 >= n) return;
  float2 from = places[i], to = places[i + 1];
  float north = sinf((to.x - from.x) / 2), east = sinf((to.y - from.y) / 2);
  angles[i] = 2 * asinf(sqrtf(north * north + cosf(from.x) * cosf(to.x) * east * east));
}

// An image is turned by a small angle, with bilinear interpolation.
__global__ void turn_image(const float* in, float* out, int n, float sine, float cosine) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float u = fminf(fmaxf(cosine * x - sine * y, 0.0f), n - 2.0f);
  float v = fminf(fmaxf(sine * x + cosine * y, 0.0f), n - 2.0f);
  const float* at = in + int(v) * n + int(u);
  float right = u - floorf(u), down = v - floorf(v);
  float upper = at[0] + right * (at[1] - at[0]), lower = at[n] + right * (at[n + 1] - at[n]);
  out[y * n + x] = upper + down * (lower - upper);
}

// Kernels whose time goes mostly on arithmetic.
#include <cuda_fp16.h>

// The pull of all bodies on each; w is a body's mass.
__global__ void nbody(const float4* bodies, float4* pull, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 me = bodies[i], sum = {0, 0, 0, 0};
  for (int j = 0; j < n; ++j) {
    float4 other = bodies[j];
    float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
    float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
    float strength = other.w * inverse * inverse * inverse;
    sum.x += dx * strength;
    sum.y += dy * strength;
    sum.z += dz * strength;
  }
  pull[i] = sum;
}

// The smallest 64-bit hash of each key over a number of seeds.
__global__ void min_hash(const unsigned* keys, unsigned long long* out, int seeds) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long key = keys[i], least = ~0ull;
  for (int seed = 0; seed < seeds; ++seed) {
    unsigned long long h = (key + seed) * 0x9e3779b97f4a7c15ull;
    h = (h ^ (h >> 29)) * 0xd1342543de82ef95ull;
    least = min(least, h ^ (h >> 32));
  }
  out[i] = least;
}

// Counts the divisors of each number up to a limit, by trial division.
__global__ void count_divisors(const int* numbers, int* out, int limit) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int number = numbers[i], count = 0;
  for (int d = 1; d <= limit; ++d) count += number % d == 0;
  out[i] = count;
}

// Integrates 4 / (1 + x * x) from 0 to 1 in double precision, a few slices in each thread.
__global__ void integrate_pi(double* parts, int slices) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  double width = 1.0 / slices, sum = 0;
  for (int i = id; i < slices; i += gridDim.x * blockDim.x) {
    double x = (i + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  parts[id] = sum * width;
}

// Maps brightness through an exposure, a logarithmic curve and a gamma.
__global__ void tone_map(const float* in, float* out, float gamma) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = powf(logf(1 + expf(2 * in[i])), gamma);
}

// The softmax of each row, a warp to a row.
__global__ void softmax(const float* in, float* out, int cols) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  in += row * cols;
  out += row * cols;
  float top = -INFINITY, sum = 0;
  for (int c = lane; c < cols; c += 32) top = fmaxf(top, in[c]);
  for (int d = 16; d > 0; d /= 2) top = fmaxf(top, __shfl_xor_sync(~0u, top, d));
  for (int c = lane; c < cols; c += 32) sum += expf(in[c] - top);
  for (int d = 16; d > 0; d /= 2) sum += __shfl_xor_sync(~0u, sum, d);
  for (int c = lane; c < cols; c += 32) out[c] = expf(in[c] - top) / sum;
}

// The prefix sums of each run of 32 elements, by shuffles.
__global__ void warp_scan(const int* in, int* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
  int sum = in[i];
  for (int d = 1; d < 32; d *= 2) {
    int below = __shfl_up_sync(~0u, sum, d);
    if (lane >= d) sum += below;
  }
  out[i] = sum;
}

__constant__ float kTaps[16] = {1, 3, 6, 10, 15, 20, 24, 26, 26, 24, 20, 15, 10, 6, 3, 1};

// A low-pass filter with its weights in constant memory; the input is 15 longer than the output.
__global__ void low_pass(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 16; ++k) sum += kTaps[k] * in[i + k];
  out[i] = sum * (1.0f / 210);
}

__constant__ int kLetterScores[32] = {1, 3, 3, 2,  1, 4, 2, 4, 1, 8, 5, 1, 3,
                                      1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10};

// Scores words from a table in constant memory, which each lane reads at a different place.
__global__ void score_words(const unsigned char* letters, int* scores, int length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, n = gridDim.x * blockDim.x;
  int score = 0;
  for (int k = 0; k < length; ++k) score += kLetterScores[letters[k * n + i] % 32];
  scores[i] = score;
}

// The steps that each point takes to leave the Mandelbrot set's circle.
__global__ void mandelbrot(int* out, int size, int limit) {
  int px = blockIdx.x * blockDim.x + threadIdx.x, py = blockIdx.y * blockDim.y + threadIdx.y;
  float cx = 3.0f * px / size - 2, cy = 3.0f * py / size - 1.5f, x = 0, y = 0;
  int steps = 0;
  for (; steps < limit && x * x + y * y < 4; ++steps) {
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  out[py * size + px] = steps;
}

// The length of each number's Collatz sequence.
__global__ void collatz(int* lengths) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int steps = 0;
  for (unsigned long long n = i + 1; n != 1; ++steps) n = n % 2 ? 3 * n + 1 : n / 2;
  lengths[i] = steps;
}

// Scales, adds a residual and clamps at zero, on pairs of halves.
__global__ void half_residual(const __half2* x, const __half2* residual, __half2* out,
                              float scale) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  __half2 sum = __hfma2(x[i], __float2half2_rn(scale), residual[i]);
  out[i] = __hmax2(sum, __float2half2_rn(0));
}

// A power modulo a number that is known only at run time.
__global__ void modular_powers(unsigned* powers, unsigned exponent, unsigned modulus) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned long long base = i, power = 1;
  for (; exponent != 0; exponent /= 2, base = base * base % modulus) {
    if (exponent % 2 == 1) power = power * base % modulus;
  }
  powers[i] = power;
}

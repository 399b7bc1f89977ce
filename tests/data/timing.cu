// Kernels whose time follows from one or two of a card's figures.

__device__ unsigned thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

extern "C" __global__ void nothing() {}

extern "C" __global__ void chain(float* data, int steps) {
  float x = data[0];
  for (int step = 0; step < steps; ++step) x = x * x + 0.1f;
  data[1 + thread()] = x;
}

extern "C" __global__ void chase(unsigned* next, int hops) {
  unsigned at = 0;
  for (int hop = 0; hop < hops; ++hop) at = next[at];
  next[1] = at;
}

extern "C" __global__ void add_to(float* totals, unsigned stride) { atomicAdd(&totals[thread() * stride], 1); }

extern "C" __global__ void add_by_swapping(int* total) {
  for (int seen = 0, expected = -1; seen != expected;) {
    expected = seen;
    seen = atomicCAS(total, expected, expected + 1);
  }
}

extern "C" __global__ void sum_in_turn(const float* in, float* out, int each) {
  float sum = 0;
#pragma unroll 1
  for (int k = 0; k < each; ++k) sum += in[32 * k + int(thread())];
  out[thread()] = sum;
}

extern "C" __global__ void sum_unrolled(const float* in, float* out, int each) {
  float sum = 0;
  for (int k = 0; k < each; ++k) sum += in[32 * k + int(thread())];
  out[thread()] = sum;
}

// Each guard is over a load and more arithmetic than would be predicated without one.
__global__ void guarded_loads(const float* in, float* out, unsigned count) {
  float terms[4] = {};
#pragma unroll
  for (unsigned k = 0; k < 4; ++k) {
    if (k * 32 + threadIdx.x >= count) continue;
    const float x = in[k * 32 + threadIdx.x];
#pragma unroll
    for (int power = 0; power < 10; ++power) terms[k] = terms[k] * x + 1;
  }
  out[threadIdx.x] = terms[0] + terms[1] + terms[2] + terms[3];
}

extern "C" __global__ void add_narrow(unsigned* total) { atomicAdd(total, thread()); }
extern "C" __global__ void add_wide(unsigned long long* total) { atomicAdd(total, thread()); }
extern "C" __global__ void count_wide(unsigned long long* total) { atomicAdd(total, 1); }
extern "C" __global__ void raise_blindly(unsigned* most) { atomicMax(most, thread()); }
extern "C" __global__ void raise_and_look(unsigned* most) {
  if (atomicMax(most, thread()) == ~0u) most[1] = 1;
}
extern "C" __global__ void count_for_ever(unsigned* count) { atomicInc(count, ~0u); }
extern "C" __global__ void count_round(unsigned* count) { atomicInc(count, 999); }
extern "C" __global__ void exchange(unsigned* latest) { atomicExch(latest, thread()); }

extern "C" __global__ void count_in_shared(unsigned long long* out, int turns) {
  __shared__ unsigned long long count;
  if (threadIdx.x == 0) count = 0;
  __syncthreads();
  for (int turn = 0; turn < turns; ++turn) atomicAdd(&count, 1);
  __syncthreads();
  if (threadIdx.x == 0) out[blockIdx.x] = count;
}

extern "C" __global__ void modular_chain(unsigned long long* out, unsigned long long modulus, int steps) {
  unsigned long long x = 3;
  for (int step = 0; step < steps; ++step) x = (x * x + 1) % modulus;
  *out = x;
}

extern "C" __global__ void fill_columns(double* matrix, int n) {
  if (thread() < n) matrix[thread() * n + blockIdx.y] = 1;
}

extern "C" __global__ void walk_own_table(int* out, int steps) {
  int table[256];
  for (int k = 0; k < 256; ++k) table[k] = (k * 37 + thread()) & 255;
  int at = 0, sum = 0;
  for (int step = 0; step < steps; ++step) sum += at = table[(at + step) & 255];
  out[thread()] = sum;
}

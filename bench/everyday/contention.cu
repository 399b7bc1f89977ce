// More ways in which threads get in one another's way.

__device__ unsigned thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

// Adds values, and not ones, into a few shared totals. `bins` is a power of two up to 256.
template <typename T>
__global__ void shared_totals(const int* keys, T* totals, int bins, int each) {
  __shared__ T own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int k = 0; k < each; ++k) {
    int key = keys[thread() + k * gridDim.x * blockDim.x];
    atomicAdd(&own[key & (bins - 1)], T(key));
  }
  __syncthreads();
  totals[thread()] = own[threadIdx.x];
}

// Each thread takes places from one of a few queues, one after the other.
__global__ void take_places(unsigned* tails, unsigned* out, unsigned queues, int each) {
  unsigned sum = thread();
  for (int k = 0; k < each; ++k) sum += atomicAdd(&tails[32 * (sum % queues)], 1);
  out[thread()] = sum;
}

// Neighbouring counters, and so all in one line.
__global__ void count_by_lane(unsigned long long* counts, int counters) {
  atomicAdd(&counts[threadIdx.x % counters], thread());
}

__global__ void least_and_greatest(const int* in, int* ends) {
  int x = in[thread()];
  atomicMin(&ends[0], x);
  atomicMax(&ends[1], x);
}

// One thread of each block takes a lock.
__global__ void add_under_lock(int* lock, volatile int* total) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *total = *total + 1;
  __threadfence();
  atomicExch(lock, 0);
}

// The greatest float, by compare and swap; most threads see at once that they have lost.
__global__ void greatest_float(const float* in, int* best) {
  float x = fabsf(in[thread()]);
  for (int seen = atomicAdd(best, 0); __int_as_float(seen) < x;) {
    int expected = seen;
    seen = atomicCAS(best, expected, __float_as_int(x));
    if (seen == expected) break;
  }
}

__global__ void raise_flag(const float* in, int* flag) {
  if (in[thread()] > 0) *flag = 1;
}

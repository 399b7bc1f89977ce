// Kernels in which many threads update a few addresses.

// Adds every element to one of `bins` totals, a power of two, picked by a hash of its index.
template <typename T>
__global__ void binned_sum(const T* in, T* totals, unsigned bins) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&totals[((i * 2654435761u) >> 16) & (bins - 1)], in[i]);
}

// Packs the positive elements, each taking its slot from one counter.
__global__ void keep_positive(const float* in, float* out, int* count) {
  float x = in[blockIdx.x * blockDim.x + threadIdx.x];
  if (x > 0) out[atomicAdd(count, 1)] = x;
}

// The largest value under each key.
__global__ void max_by_key(const int* keys, const int* values, int* largest) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicMax(&largest[keys[i]], values[i]);
}

// Multiplies factors near 1 into a product for each key, by a compare-and-swap loop.
__global__ void product_by_key(const int* keys, const float* rates, float* products) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float factor = 1 + 0.01f * rates[i];
  int* address = reinterpret_cast<int*>(&products[keys[i]]);
  int seen = __float_as_int(1.0f), expected;
  do {
    expected = seen;
    seen = atomicCAS(address, expected, __float_as_int(__int_as_float(expected) * factor));
  } while (seen != expected);
}

// Counts values modulo `bins`, a power of two up to 256, first in shared memory.
__global__ void shared_histogram(const int* in, int* counts, int bins, int n) {
  __shared__ int local[256];
  if (threadIdx.x < bins) local[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    atomicAdd(&local[in[i] & (bins - 1)], 1);
  }
  __syncthreads();
  if (threadIdx.x < bins) atomicAdd(&counts[threadIdx.x], local[threadIdx.x]);
}

// The compiler combines a warp's 32-bit sums into one atomic, but not its 64-bit ones.
__global__ void wide_total(const unsigned* values, unsigned long long* total) {
  atomicAdd(total, values[blockIdx.x * blockDim.x + threadIdx.x]);
}

// Each thread takes the next slot of a ring.
__global__ void take_slots(unsigned* next, unsigned* slots) {
  slots[blockIdx.x * blockDim.x + threadIdx.x] = atomicInc(next, 999);
}

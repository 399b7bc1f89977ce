// A row is now read once and kept in registers, so softmax moves no more bytes than a copy. The
// host chooses the team of threads that holds a row: a part of a warp for a short one, a block for
// a longer one, and a cluster (see cluster.cu) for the longest. Watch the sectors loaded halve.
#include <math_constants.h>

// The sum of exp(x - maximum) over some of a row's values.
struct alignas(8) Partial {
  float maximum, sum;

  // Not minus infinity, since the difference of two infinities is NaN.
  __device__ static Partial empty() { return {-CUDART_MAX_NORMAL_F, 0}; }
};

// Each group of Lanes neighbouring threads combines its partial sums, and all get the result.
template <int Lanes>
__device__ Partial combine(Partial own) {
  float maximum = own.maximum;
  for (int distance = Lanes / 2; distance > 0; distance /= 2)
    maximum = fmaxf(maximum, __shfl_xor_sync(0xffffffff, maximum, distance));
  float sum = own.sum * __expf(own.maximum - maximum);
  for (int distance = Lanes / 2; distance > 0; distance /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, distance);
  return {maximum, sum};
}

// Each thread of a warp takes one of them.
template <int Count>
__device__ Partial combine(const Partial (&partials)[Count]) {
  const unsigned lane = threadIdx.x % 32;
  return combine<32>(lane < Count ? partials[lane] : Partial::empty());
}

template <int Warps>
__device__ Partial combine_in_block(Partial own) {
  __shared__ Partial of_warp[Warps];
  own = combine<32>(own);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = own;
  __syncthreads();
  return combine(of_warp);
}

// A row belongs to Threads threads in each of Blocks blocks. Each thread holds Count vectors, and a
// Vector is a float or a float4. A float4 must be aligned, which leaves up to three loose values at
// each end of a row. The first six threads hold one of those too.
template <class Vector, int Count, int Threads, int Blocks, class Combine>
__device__ void softmax_in_registers(const float* in, float* out, unsigned rows, unsigned cols,
                                     Combine combine_blocks) {
  constexpr int width = sizeof(Vector) / sizeof(float), held = Count * width + 1;
  const size_t row = (blockIdx.x / Blocks * size_t{blockDim.x} + threadIdx.x) / Threads;
  const unsigned first = blockIdx.x % Blocks * Count * Threads + threadIdx.x % Threads;
  const unsigned head = -(row * cols) % width, length = row < rows ? (cols - head) / width : 0;
  const unsigned loose = first < head ? first : first + length * width;
  const bool has_loose = width > 1 && row < rows && loose < cols;
  in += row * cols;
  out += row * cols;

  union {
    Vector vectors[Count];
    float x[held];
  };
#pragma unroll
  for (int i = 0; i < held; ++i) x[i] = -CUDART_INF_F;
#pragma unroll
  for (int k = 0; k < Count; ++k) {
    if (first + k * Threads < length)
      vectors[k] = (reinterpret_cast<const Vector*>(in + head) + first)[k * Threads];
  }
  if (has_loose) x[held - 1] = in[loose];

  Partial own = Partial::empty();
#pragma unroll
  for (int i = 0; i < held; ++i) own.maximum = fmaxf(own.maximum, x[i]);
#pragma unroll
  for (int i = 0; i < held; ++i) own.sum += x[i] = __expf(x[i] - own.maximum);

  Partial whole;
  if constexpr (Threads <= 32) {
    whole = combine<Threads>(own);
  } else {
    whole = combine_blocks(combine_in_block<Threads / 32>(own));
  }

  const float scale = __expf(own.maximum - whole.maximum) / whole.sum;
#pragma unroll
  for (int i = 0; i < held; ++i) x[i] *= scale;
#pragma unroll
  for (int k = 0; k < Count; ++k) {
    if (first + k * Threads < length)
      (reinterpret_cast<Vector*>(out + head) + first)[k * Threads] = vectors[k];
  }
  if (has_loose) out[loose] = x[held - 1];
}

// Small teams share a block. An SM must have registers for 1024 threads.
template <int Threads>
constexpr int block_for = Threads <= 32 ? 128 : Threads;

template <class Vector, int Count, int Threads>
__global__ void __launch_bounds__(block_for<Threads>, 1024 / block_for<Threads>)
    softmax_tuned(const float* in, float* out, unsigned rows, unsigned cols) {
  softmax_in_registers<Vector, Count, Threads, 1>(in, out, rows, cols, [](Partial p) { return p; });
}

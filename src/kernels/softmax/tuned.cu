// A row is now read once and kept on the chip, so softmax moves no more bytes than a copy. The host
// chooses the team of threads that holds a row: a part of a warp for a short one, a block for a
// longer one, and a cluster (see cluster.cu) for the longest. Watch the sectors loaded halve.
#include "partial.cuh"
#include "staged.cuh"

// A row belongs to Threads threads in each of Blocks blocks. Each thread holds Count vectors in
// registers, and More in shared memory. A Vector is a float or a float4. A float4 must be aligned,
// which leaves up to three loose values at each end of a row. The first six threads hold those.
template <class Vector, int Count, int More, int Threads, int Blocks, class Combine>
__device__ void softmax_on_chip(const float* in, float* out, unsigned rows, unsigned cols,
                                Combine combine_blocks) {
  constexpr int width = sizeof(Vector) / sizeof(float), held = Count * width + 1;
  const size_t row = (blockIdx.x / Blocks * size_t{blockDim.x} + threadIdx.x) / Threads;
  const int first = blockIdx.x % Blocks * (Count + More) * Threads + threadIdx.x % Threads;
  const int head = -(row * cols) % width, length = row < rows ? (cols - head) / width : 0;
  const unsigned loose = first < head ? first : first + length * width;
  const bool has_loose = width > 1 && row < rows && loose < cols;
  const auto* const from = reinterpret_cast<const Vector*>(in + row * cols + head) + first;
  auto* const to = reinterpret_cast<Vector*>(out + row * cols + head) + first;

  const Staged<More, Threads> staged{length - first - Count * Threads};
  if constexpr (More > 0) staged.start_loading(from + Count * Threads);
  union {
    Vector vectors[Count];
    float x[held];
  };
#pragma unroll
  for (int i = 0; i < held; ++i) x[i] = -CUDART_INF_F;
#pragma unroll
  for (int k = 0; k < Count; ++k) {
    if (first + k * Threads < length) vectors[k] = from[k * Threads];
  }
  if (has_loose) x[held - 1] = in[row * cols + loose];

  Partial own = Partial::empty();
#pragma unroll
  for (int i = 0; i < held; ++i) own.maximum = fmaxf(own.maximum, x[i]);
#pragma unroll
  for (int i = 0; i < held; ++i) own.sum += x[i] = __expf(x[i] - own.maximum);

  Partial whole = own;
  if constexpr (More > 0) whole = staged.added_to(own);
  if constexpr (Threads <= 32) {
    whole = combine<Threads>(whole);
  } else {
    whole = combine_blocks(combine_in_block<Threads / 32>(whole));
  }

  const float scale = __expf(own.maximum - whole.maximum) / whole.sum;
#pragma unroll
  for (int i = 0; i < held; ++i) x[i] *= scale;
#pragma unroll
  for (int k = 0; k < Count; ++k) {
    if (first + k * Threads < length) to[k * Threads] = vectors[k];
  }
  if (has_loose) out[row * cols + loose] = x[held - 1];
  if constexpr (More > 0) staged.write(to + Count * Threads, whole);
}

// Small teams share a block. An SM must have registers for 1024 threads.
template <int Threads>
constexpr int block_for = Threads <= 32 ? 128 : Threads;

template <class Vector, int Count, int More, int Threads>
__global__ void __launch_bounds__(block_for<Threads>, 1024 / block_for<Threads>)
    softmax_tuned(const float* in, float* out, unsigned rows, unsigned cols) {
  softmax_on_chip<Vector, Count, More, Threads, 1>(in, out, rows, cols,
                                                   [](Partial p) { return p; });
}

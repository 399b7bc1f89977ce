// "Onesweep". Digits now have 8 bits, and one kernel counts all four at the start. Each pass is
// then a single sweep: a block sorts its tile in shared memory, looks back at the counts of earlier
// tiles as the tuned scan does, and writes runs of neighbouring keys. Watch the sectors loaded.
#include "../common/overlap.cuh"
#include "tile.cuh"

// What a tile tells later tiles about one digit: its own count, or, once it knows that, the place
// in the output after its keys. Zero means nothing yet.
constexpr unsigned own_count = 1u << 30, end_place = 1u << 31;

struct Post {
  unsigned word;

  __device__ unsigned read() {
    return __nv_atomic_load_n(&word, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  }
  __device__ void write(unsigned value) {
    __nv_atomic_store_n(&word, value, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  }
};

// Rows of posts follow it in memory, and all starts at zero. Row 0 says where each digit starts,
// and tile t has row t + 1.
struct alignas(128) Board {
  unsigned tickets[passes];

  __device__ Post& post(unsigned row, unsigned pass, unsigned digit) {
    return reinterpret_cast<Post(*)[passes][digits]>(this + 1)[row][pass][digit];
  }
};

constexpr unsigned counters = passes * digits;

// A block has a thread for each counter. Each counter has several copies, against bank conflicts.
template <int Copies>
__global__ void __launch_bounds__(counters)
    count_all_digits(const unsigned* in, Board* board, unsigned n) {
  extern __shared__ unsigned memory[];
  const auto counts = reinterpret_cast<unsigned(*)[Copies]>(memory);
  for (int i = threadIdx.x; i < counters * Copies; i += counters)
    counts[i / Copies][i % Copies] = 0;
  __syncthreads();

  const auto count = [=](unsigned key) {
    for (unsigned pass = 0; pass < passes; ++pass)
      atomicAdd(&counts[pass * digits + digit_of(key, pass)][threadIdx.x % Copies], 1);
  };
  const unsigned first = blockIdx.x * blockDim.x + threadIdx.x, stride = gridDim.x * blockDim.x;
  constexpr int in_flight = 4;
  for (unsigned i = first; i < n / 4; i += in_flight * stride) {
    uint4 quads[in_flight] = {};
#pragma unroll
    for (int k = 0; k < in_flight; ++k) {
      if (i + k * stride < n / 4) quads[k] = reinterpret_cast<const uint4*>(in)[i + k * stride];
    }
#pragma unroll
    for (int k = 0; k < in_flight; ++k) {
      if (i + k * stride < n / 4)
        count(quads[k].x), count(quads[k].y), count(quads[k].z), count(quads[k].w);
    }
  }
  if (first < n % 4) count(in[n - 1 - first]);
  __syncthreads();

  // The scan of a sum is the sum of the scans, so each block scans its own counts.
  unsigned own = 0;
  for (int k = 0; k < Copies; ++k) own += counts[threadIdx.x][(threadIdx.x + k) % Copies];
  const unsigned start = sum_of_lower_digits(own);
  wait_for_last_kernel();
  let_next_kernel_start();
  atomicAdd(&board->post(0, threadIdx.x / digits, threadIdx.x % digits).word,
            start + (blockIdx.x == 0 ? end_place : 0));
}

// Where the tile's keys with this thread's digit go.
__device__ unsigned look_back(Board* board, int tile, unsigned pass) {
  constexpr int in_flight = 2;
  for (unsigned place = 0;;) {
    unsigned posts[in_flight];
#pragma unroll
    for (int k = 0; k < in_flight; ++k)
      posts[k] = board->post(max(tile - k, 0), pass, threadIdx.x).read();
#pragma unroll
    for (const unsigned post : posts) {
      if (post == 0) break;
      if (post >= end_place) return place + post - end_place;
      place += post - own_count;
      --tile;
    }
  }
}

// Some blocks must be at work on an SM while others wait, and this limits their registers.
#if __CUDA_ARCH__ >= 800
constexpr unsigned resident_threads = 1152;
#else
constexpr unsigned resident_threads = 1024;
#endif

// T is a Tile.
template <class T>
__global__ void __launch_bounds__(T::threads, resident_threads / T::threads)
    sweep(const unsigned* in, unsigned* out, Board* board, unsigned n, unsigned pass) {
  extern __shared__ unsigned memory[];
  __shared__ unsigned ticket, shifts[digits];
  T& tile = *reinterpret_cast<T*>(memory);

  // Tiles go to blocks in the order in which they start, so a block waits only for running ones.
  wait_for_last_kernel();
  let_next_kernel_start();
  if (threadIdx.x == 0) ticket = atomicAdd(&board->tickets[pass], 1);
  __syncthreads();
  const unsigned index = ticket, first = index * T::size, count = n - first;

  typename T::Keys keys;
  T::load(keys, in + first, count);
  const bool has_digit = threadIdx.x < digits;
  Post& post = board->post(index + 1, pass, threadIdx.x % digits);
  const unsigned with_digit = tile.count_digits(keys, pass);
  if (has_digit) post.write(own_count + with_digit);

  const unsigned start = tile.share_out(with_digit);
  tile.place(keys, pass);
  if (has_digit) {
    const unsigned place = look_back(board, index, pass);
    post.write(end_place + place + with_digit);
    shifts[threadIdx.x] = place - start;
  }
  __syncthreads();

#pragma unroll
  for (unsigned row = 0; row < T::size; row += T::threads) {
    const unsigned i = row + threadIdx.x, key = tile.sorted[i];
    if (i < count) out[shifts[digit_of(key, pass)] + i] = key;
  }
}

// Keys that fit one tile stay in one block for all the passes.
template <class T>
__global__ void __launch_bounds__(T::threads)
    sort_one_tile(const unsigned* in, unsigned* out, unsigned n) {
  extern __shared__ unsigned memory[];
  T& tile = *reinterpret_cast<T*>(memory);
  typename T::Keys keys;
  T::load(keys, in, n);
  for (unsigned pass = 0; pass < passes; ++pass) {
    if (pass > 0) T::load(keys, tile.sorted, T::size);
    tile.share_out(tile.count_digits(keys, pass));
    tile.place(keys, pass);
    __syncthreads();
  }
  for (unsigned i = threadIdx.x; i < n; i += T::threads) out[i] = tile.sorted[i];
}

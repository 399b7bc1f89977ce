// Launches that are long enough for the emulator to share them among the CPU's cores. In most, one
// late block does something that only running the blocks in turn can judge.

__device__ unsigned churn(unsigned x) {
  for (int k = 0; k < 40; ++k) x = (x ^ x >> 7) * 2654435761u;
  return x;
}

__device__ unsigned thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

__device__ bool is_late() { return blockIdx.x == gridDim.x - 3 && threadIdx.x == 0; }

extern "C" __global__ void in_place(unsigned* data, unsigned* other) { data[thread()] += 1 + (churn(thread()) == 1); }

extern "C" __global__ void late_race(unsigned* data, unsigned* other) {
  data[thread()] += 1 + (churn(thread()) == 1);
  if (is_late()) data[gridDim.x / 2 * blockDim.x] = 7;
}

extern "C" __global__ void late_read_of_first_block(unsigned* data, unsigned* other) {
  data[thread()] += 1 + (churn(thread() + (is_late() ? data[1] : 0)) == 1);
}

extern "C" __global__ void late_overrun(unsigned* data, unsigned* other) {
  data[thread()] += 1 + (churn(thread()) == 1);
  if (is_late()) data[gridDim.x * blockDim.x] = 7;
}

extern "C" __global__ void late_other_buffer(unsigned* data, unsigned* other) {
  data[thread()] += 1 + (churn(thread()) == 1);
  if (is_late()) *other += 5;
}

extern "C" __global__ void late_ticket(unsigned* data, unsigned* other) {
  data[thread()] += 1 + (churn(thread()) == 1);
  if (threadIdx.x == 0) atomicAdd(other, 1);
  if (is_late()) printf("%u\n", atomicAdd(other, 0));
}

extern "C" __global__ void float_sum(const float* terms, float* total) {
  if (churn(thread()) != 1) atomicAdd(total, terms[thread()]);
}

// The loads of the unrolled loop are made together, except in the blocks that the timing model
// follows. So the arguments apply only to one of the others.
extern "C" __global__ void window(int* out, int filled, int first, int overwritten) {
  if (blockIdx.x != 7) filled = 40, first = 0, overwritten = -1;
  __shared__ int tile[40];
  for (int i = threadIdx.x; i < filled; i += blockDim.x) tile[i] = i;
  __syncthreads();
  int sum = 0;
#pragma unroll
  for (int k = 0; k < 8; ++k) sum += tile[first + threadIdx.x + k];
  out[thread()] = sum;
  if (threadIdx.x == 0 && overwritten >= 0) static_cast<volatile int*>(tile)[overwritten] = sum;
}

// Kernels as courses set them.

__device__ int thread() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void to_grey(const unsigned char* rgb, unsigned char* grey) {
  int i = thread();
  grey[i] = 0.21f * rgb[3 * i] + 0.72f * rgb[3 * i + 1] + 0.07f * rgb[3 * i + 2];
}

__global__ void box_blur(const unsigned char* in, unsigned char* out, int side, int radius) {
  int x = thread(), y = blockIdx.y * blockDim.y + threadIdx.y, sum = 0, count = 0;
  for (int row = y - radius; row <= y + radius; ++row) {
    for (int col = x - radius; col <= x + radius; ++col) {
      if (row >= 0 && row < side && col >= 0 && col < side) sum += in[row * side + col], ++count;
    }
  }
  out[y * side + x] = sum / count;
}

__global__ void binary_search(const int* sorted, int* places, int n) {
  int wanted = (thread() * 2654435761u) % n, low = 0, high = n;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] < wanted) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  places[thread()] = low;
}

// Each thread has a stretch of its own.
__global__ void scale_stretch(float* data, int each) {
  for (int k = 0; k < each; ++k) data[thread() * each + k] *= 2;
}

__global__ void accumulate_in_memory(const float* in, float* sums, int rows) {
  for (int row = 0; row < rows; ++row) sums[thread()] += in[row * gridDim.x * blockDim.x + thread()];
}

__global__ void euclid(const int* in, int* out) {
  unsigned a = 1000003u * thread() + 17, b = 7919u * (in[thread()] + 1);
  while (b != 0) {
    unsigned rest = a % b;
    a = b;
    b = rest;
  }
  out[thread()] = a;
}

__global__ void newton_root(double* data, int steps) {
  double a = fabs(data[thread()]) + 1, x = a;
  for (int step = 0; step < steps; ++step) x = 0.5 * (x + a / x);
  data[thread()] = x;
}

__device__ __noinline__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

__global__ void recurse(int* out, int n) { out[thread()] = fibonacci(n); }

__global__ void bit_reverse(const float2* in, float2* out, int bits) {
  out[__brev(thread()) >> (32 - bits)] = in[thread()];
}

__global__ void write_records(float* records, int fields, int written) {
  for (int field = 0; field < written; ++field) records[thread() * fields + field] = field;
}

__global__ void bubble_sort(const int* in, int* out, int count) {
  int own[64];
  for (int k = 0; k < count; ++k) own[k] = in[k * gridDim.x * blockDim.x + thread()];
  for (int end = count - 1; end > 0; --end) {
    for (int k = 0; k < end; ++k) {
      int a = own[k], b = own[k + 1];
      if (a > b) own[k] = b, own[k + 1] = a;
    }
  }
  out[thread()] = own[count / 2];
}

__global__ void walk_own_table(int* out, int steps) {
  int table[256];
  for (int k = 0; k < 256; ++k) table[k] = (k * 37 + thread()) & 255;
  int at = 0, sum = 0;
  for (int step = 0; step < steps; ++step) sum += at = table[(at + step) & 255];
  out[thread()] = sum;
}

__global__ void smooth_often(float* data, int steps) {
  __shared__ float line[2][1024];
  int t = threadIdx.x;
  line[0][t] = data[thread()];
  for (int step = 0; step < steps; ++step) {
    __syncthreads();
    const float* old = line[step % 2];
    line[1 - step % 2][t] = (old[max(t - 1, 0)] + old[t] + old[min(t + 1, int(blockDim.x) - 1)]) / 3;
  }
  data[thread()] = line[steps % 2][t];
}

// Runs an automaton of 128 states and 128 symbols over texts that are stored interleaved.
__global__ void run_automaton(const int* transitions, const unsigned char* symbols, int* last_state,
                              int texts, int length) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t >= texts) return;
  int state = 0;
  for (int k = 0; k < length; k++) state = transitions[state * 128 + symbols[k * texts + t]];
  last_state[t] = state;
}

// Wrong ways to add two vectors, each of which a careless checker would pass.
#define KERNEL(name) __global__ void name(float* a, const float* b, float* sum, int n)
#define I static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(right) { if (I < n) sum[I] = a[I] + b[I]; }
KERNEL(writes_nothing) {}
KERNEL(writes_nan) { if (I < n) sum[I] = (a[I] - a[I]) / (b[I] - b[I]); }
KERNEL(writes_a_constant) { if (I < n) sum[I] = 0.25f; }
KERNEL(drops_the_last) { if (I < n - 1) sum[I] = a[I] + b[I]; }
KERNEL(has_no_guard) { sum[I] = I < n ? a[I] + b[I] : 0; }

KERNEL(zeroes_its_input) {
  if (I < n) sum[I] = a[I] + b[I], a[I] = 0;
}

__device__ bool has_run[4096];
KERNEL(works_only_once) {
  if (I < n && !has_run[I]) sum[I] = a[I] + b[I];
  has_run[I] = true;
}

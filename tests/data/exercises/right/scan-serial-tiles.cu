// gpulab: lab=scan block=1 tile=100
extern "C" __global__ void scan_tiles(const int* in, int* out, int* totals, int n) {
  int sum = 0;
  for (int i = blockIdx.x * 100; i < min(n, int(blockIdx.x + 1) * 100); ++i) {
    out[i] = sum;
    sum += in[i];
  }
  totals[blockIdx.x] = sum;
}

extern "C" __global__ void scan_totals(int* totals, int tiles) {
  for (int i = 1; i < tiles; ++i) totals[i] += totals[i - 1];
}

extern "C" __global__ void add_offsets(const int* totals, int* out, int n) {
  if (blockIdx.x == 0) return;
  for (int i = blockIdx.x * 100; i < min(n, int(blockIdx.x + 1) * 100); ++i)
    out[i] += totals[blockIdx.x - 1];
}

// gpulab: lab=vector-add block=256 tile=1024
// Each thread adds four elements, using 16-byte loads. The last few elements are added one by one.

__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  const size_t first = 4 * (size_t{blockIdx.x} * blockDim.x + threadIdx.x);
  if (first + 4 > n) {
    for (size_t i = first; i < n; ++i) sum[i] = a[i] + b[i];
    return;
  }
  const float4 x = reinterpret_cast<const float4*>(a)[first / 4];
  const float4 y = reinterpret_cast<const float4*>(b)[first / 4];
  reinterpret_cast<float4*>(sum)[first / 4] = {x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w};
}

// gpulab: lab=coalescing block=256 tile=2048
//
// This kernel copies `in` to `out` correctly, but slowly. Each block of 256 threads copies 2048
// elements. Change which elements each thread takes, so that the accesses are coalesced.
//
// `gpulab check` checks it; add --hint for help. `gpulab profile coalescing.cu` shows each line's
// counters.

__global__ void copy(const float* in, float* out, size_t n) {
  const size_t first = size_t{blockIdx.x} * 2048;
  for (int k = 0; k < 8; ++k) {
    const size_t i = first + threadIdx.x * 8 + k;
    if (i < n) out[i] = in[i];
  }
}

// The thread in lane k of each warp repeatedly reads element k * stride of a table in shared
// memory. With Pad, the table has one unused word after every 32, which shifts each row by one
// bank.
template <bool Pad>
__device__ unsigned word_of(unsigned element) {
  return Pad ? element + element / 32 : element;
}

template <bool Pad>
__global__ void read_strided(const unsigned* in, unsigned* sums, unsigned* word_of_lane, size_t n,
                             unsigned elements, unsigned stride, int reads) {
  extern __shared__ unsigned table[];
  for (unsigned k = threadIdx.x; k < elements; k += blockDim.x) table[word_of<Pad>(k)] = in[k];
  __syncthreads();

  // Without volatile, the compiler would read the word once and multiply it by `reads`.
  const unsigned word = word_of<Pad>(threadIdx.x % 32 * stride);
  const volatile unsigned* const mine = &table[word];
  unsigned sum = 0;
#pragma unroll 16
  for (int read = 0; read < reads; ++read) sum += *mine;

  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) sums[i] = sum;
  if (i < 32) word_of_lane[i] = word;
}

// Lane k reads element k * stride of a table in shared memory, over and over. With Pad, the table
// has a spare word after every 32, which moves each row of it along by one bank.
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

  // Without volatile, the compiler would read once and multiply.
  const unsigned word = word_of<Pad>(threadIdx.x % 32 * stride);
  const volatile unsigned* const mine = &table[word];
  unsigned sum = 0;
#pragma unroll 16
  for (int read = 0; read < reads; ++read) sum += *mine;

  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) sums[i] = sum;
  if (i < 32) word_of_lane[i] = word;
}

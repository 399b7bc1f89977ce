// One warp copies the elements that `lanes` names through shared memory. See banks.txt.
struct Indices { int of[32]; };

template <class T>
__global__ void probe(Indices lanes, const T* in, T* out) {
  extern __shared__ __align__(16) char raw[];
  T* const s = reinterpret_cast<T*>(raw);
  const int i = lanes.of[threadIdx.x];
  if (i >= 0) s[i] = in[i];
  __syncthreads();
  if (i >= 0) out[i] = s[i];
}

template __global__ void probe(Indices, const char*, char*);
template __global__ void probe(Indices, const short*, short*);
template __global__ void probe(Indices, const int*, int*);
template __global__ void probe(Indices, const int2*, int2*);
template __global__ void probe(Indices, const int4*, int4*);

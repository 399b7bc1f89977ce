// A row that is too long for one block is shared by a cluster: a few blocks that run at
// the same time, and can write to each other's shared memory. Clusters need sm_90 or later.
#include "tuned.cu"

template <int Blocks>
__device__ Partial combine_in_cluster(Partial own) {
  __shared__ Partial of_block[Blocks];
  __cluster_barrier_wait();  // Until all of them have started.
  if (threadIdx.x < Blocks) {
    void* const place = __cluster_map_shared_rank(&of_block[blockIdx.x % Blocks], threadIdx.x);
    *static_cast<Partial*>(place) = own;
  }
  __cluster_barrier_arrive();
  __cluster_barrier_wait();
  return combine(of_block);
}

template <int Count, int More, int Threads, int Blocks>
__global__ void __cluster_dims__(Blocks) __launch_bounds__(Threads, 1024 / Threads)
    softmax_by_cluster(const float* in, float* out, unsigned rows, unsigned cols) {
  __cluster_barrier_arrive_relaxed();  // This block has started.
  softmax_on_chip<float4, Count, More, Threads, Blocks>(
      in, out, rows, cols, [](Partial own) { return combine_in_cluster<Blocks>(own); });
}

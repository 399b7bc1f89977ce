// Sums and votes within tiles of a block, by cooperative groups.
#include <cooperative_groups.h>

#include <cstdio>

namespace cg = cooperative_groups;

__global__ void tiles(int* out) {
  __shared__ int sums[4];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
  int sum = block.thread_rank() + 100 * block.group_index().x;
  unsigned votes = tile.ballot(sum % 3 == 0);
  for (int step = tile.size() / 2; step > 0; step /= 2) sum += tile.shfl_xor(sum, step);
  if (tile.thread_rank() == 0) sums[tile.meta_group_rank()] = sum;
  block.sync();
  if (block.thread_rank() == 0) {
    out[2 * blockIdx.x] = sums[0] + sums[1] + sums[2] + sums[3];
    out[2 * blockIdx.x + 1] = votes;
  }
}

int main() {
  int host[6], *device;
  cudaMalloc(&device, sizeof(host));
  tiles<<<3, 64>>>(device);
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  for (int i = 0; i < 3; i++) printf("sum %d, votes %04x\n", host[2 * i], host[2 * i + 1]);
  cudaFree(device);
}

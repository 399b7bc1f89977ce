// Four host threads work at once, on streams of their own or on their per-thread default streams.
#include <cstdio>
#include <thread>

__global__ void weigh(const int* in, int weight, int* total) {
  atomicAdd(total, weight * in[threadIdx.x]);
}

void work(int id, const int* input, int* result) {
  cudaSetDevice(0);
  cudaStream_t stream = cudaStreamPerThread;
  if (id % 2) cudaStreamCreate(&stream);
  int* total;
  cudaMalloc(&total, sizeof(int));
  cudaMemsetAsync(total, 0, sizeof(int), stream);
  for (int round = 0; round < 5; round++) weigh<<<1, 64, 0, stream>>>(input, id + round, total);
  cudaMemcpyAsync(result, total, sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  cudaFree(total);
  if (id % 2) cudaStreamDestroy(stream);
}

int main() {
  int host[64], *input, results[4];
  for (int i = 0; i < 64; i++) host[i] = i;
  cudaMalloc(&input, sizeof(host));
  cudaMemcpy(input, host, sizeof(host), cudaMemcpyHostToDevice);
  std::thread threads[4];
  for (int id = 0; id < 4; id++) threads[id] = std::thread(work, id, input, &results[id]);
  for (int id = 0; id < 4; id++) {
    threads[id].join();
    printf("thread %d: %d\n", id, results[id]);
  }
  cudaFree(input);
}

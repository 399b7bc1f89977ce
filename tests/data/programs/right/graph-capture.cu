// Captures copies and kernels once, and replays them on changing input.
#include <cstdio>

__global__ void affine(int* values, int factor, int offset) {
  values[threadIdx.x] = values[threadIdx.x] * factor + offset;
}

int main() {
  const int n = 32;
  int *host, *device;
  cudaMallocHost(&host, n * sizeof(int));
  cudaMalloc(&device, n * sizeof(int));
  for (int i = 0; i < n; i++) host[i] = i;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaGraph_t graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(device, host, n * sizeof(int), cudaMemcpyHostToDevice, stream);
  for (int i = 1; i <= 2; i++) affine<<<1, n, 0, stream>>>(device, i + 1, i);
  cudaMemcpyAsync(host, device, n * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaStreamSynchronize(stream);
  size_t nodes = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  printf("%zu nodes, and nothing has run: %d\n", nodes, host[n - 1]);

  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph);
  cudaGraphDestroy(graph);
  for (int round = 0; round < 3; round++) {
    host[0] = round;
    cudaGraphLaunch(executable, stream);
    cudaStreamSynchronize(stream);
    printf("round %d: %d %d\n", round, host[0], host[n - 1]);
  }
  cudaGraphExecDestroy(executable);
  cudaStreamDestroy(stream);
  cudaFree(device);
  cudaFreeHost(host);
}

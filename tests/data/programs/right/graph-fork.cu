// A captured graph that forks over two streams and joins again.
#include <cstdio>

__global__ void count_up(int* values, int step) { values[threadIdx.x] += step * threadIdx.x; }
__global__ void combine(const int* a, const int* b, int* out) {
  out[threadIdx.x] += a[threadIdx.x] * b[threadIdx.x];
}

int main() {
  const int n = 32;
  int host[n], *a;
  cudaMalloc(&a, 3 * sizeof(host));
  cudaMemset(a, 0, 3 * sizeof(host));
  int *b = a + n, *out = b + n;
  cudaStream_t trunk, branch;
  cudaStreamCreate(&trunk);
  cudaStreamCreate(&branch);
  cudaEvent_t forked, joined;
  cudaEventCreate(&forked);
  cudaEventCreate(&joined);

  cudaGraph_t graph;
  cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(b, 0, sizeof(host), trunk);
  cudaEventRecord(forked, trunk);
  cudaStreamWaitEvent(branch, forked);
  count_up<<<1, n, 0, trunk>>>(a, 2);
  count_up<<<1, n, 0, branch>>>(b, 3);
  cudaEventRecord(joined, branch);
  cudaStreamWaitEvent(trunk, joined);
  combine<<<1, n, 0, trunk>>>(a, b, out);
  printf("capture: %s\n", cudaGetErrorName(cudaStreamEndCapture(trunk, &graph)));

  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0);
  for (int round = 0; round < 3; round++) cudaGraphLaunch(executable, trunk);
  cudaStreamSynchronize(trunk);
  cudaMemcpy(host, out, sizeof(host), cudaMemcpyDeviceToHost);
  printf("%d %d\n", host[1], host[n - 1]);
  cudaGraphExecDestroy(executable);
  cudaGraphDestroy(graph);
  cudaEventDestroy(forked);
  cudaEventDestroy(joined);
  cudaStreamDestroy(trunk);
  cudaStreamDestroy(branch);
  cudaFree(a);
}

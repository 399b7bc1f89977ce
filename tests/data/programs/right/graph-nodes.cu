// A graph that is built node by node, not in the order that it runs, and then changed.
#include <cstdio>

__global__ void add_index(int* values, int step) { values[threadIdx.x] += step * threadIdx.x; }

void show_last(void* values) { printf("last %d\n", static_cast<int*>(values)[31]); }

int main() {
  const size_t bytes = 32 * sizeof(int);
  int *host, *values, step = 2;
  cudaMallocHost(&host, bytes);
  cudaMalloc(&values, bytes);
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);

  cudaGraphNode_t clear, add, copy, show;
  void* arguments[] = {&values, &step};
  const cudaKernelNodeParams kernel{(void*)add_index, dim3(1), dim3(32), 0, arguments};
  cudaGraphAddKernelNode(&add, graph, nullptr, 0, &kernel);
  const cudaMemsetParams zeros{values, 0, 0, sizeof(int), 32, 1};
  cudaGraphAddMemsetNode(&clear, graph, nullptr, 0, &zeros);
#if CUDART_VERSION >= 13000
  cudaGraphAddDependencies(graph, &clear, &add, nullptr, 1);
#else
  cudaGraphAddDependencies(graph, &clear, &add, 1);
#endif
  cudaGraphAddMemcpyNode1D(&copy, graph, &add, 1, host, values, bytes, cudaMemcpyDeviceToHost);
  const cudaHostNodeParams function{show_last, host};
  cudaGraphAddHostNode(&show, graph, &copy, 1, &function);
  size_t count = 0;
  cudaGraphGetNodes(graph, nullptr, &count);
  printf("%zu nodes\n", count);

  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph, 0);
  for (; step <= 4; step++) {
    cudaGraphExecKernelNodeSetParams(executable, add, &kernel);
    cudaGraphLaunch(executable, 0);
    cudaDeviceSynchronize();
  }
  cudaGraphExecDestroy(executable);
  cudaGraphDestroy(graph);
  cudaFree(values);
  cudaFreeHost(host);
}

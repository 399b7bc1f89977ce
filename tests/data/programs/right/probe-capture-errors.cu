// What the calls that a capture forbids return, and what becomes of the capture.
#include <cstdio>

__global__ void nothing() {}

void show(const char* what, cudaError_t status) {
  printf("%s: %s, then %s\n", what, cudaGetErrorName(status), cudaGetErrorName(cudaGetLastError()));
}

template <typename Call>
void during_capture(const char* what, Call call) {
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  nothing<<<1, 1, 0, stream>>>();
  show(what, call(stream));
  cudaStreamCaptureStatus state = cudaStreamCaptureStatusNone;
  cudaStreamIsCapturing(stream, &state);
  nothing<<<1, 1, 0, stream>>>();
  printf("  state %d, next launch: %s\n", (int)state, cudaGetErrorName(cudaGetLastError()));
  cudaGraph_t graph = nullptr;
  show("  end", cudaStreamEndCapture(stream, &graph));
  printf("  has a graph: %d\n", graph != nullptr);
  if (graph) cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}

int main() {
  int host = 0, *device, *extra = nullptr;
  cudaMalloc(&device, sizeof(int));
  during_capture("nothing", [](cudaStream_t) { return cudaSuccess; });
  during_capture("cudaStreamSynchronize", [](cudaStream_t s) { return cudaStreamSynchronize(s); });
  during_capture("cudaStreamQuery", [](cudaStream_t s) { return cudaStreamQuery(s); });
  during_capture("cudaDeviceSynchronize", [](cudaStream_t) { return cudaDeviceSynchronize(); });
  during_capture("cudaMalloc", [&](cudaStream_t) { return cudaMalloc(&extra, sizeof(int)); });
  during_capture("cudaMemcpy", [&](cudaStream_t) {
    return cudaMemcpy(device, &host, sizeof(int), cudaMemcpyHostToDevice);
  });
  during_capture("cudaStreamBeginCapture", [](cudaStream_t s) {
    return cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  });
  show("capturing the legacy stream",
       cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal));
  cudaFree(extra);
  cudaFree(device);
}

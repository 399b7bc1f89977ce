// What allocating and freeing return at their edges, and the pitches that rows get.
#include <cstdio>

#define SHOW(call) show(#call, call)

void show(const char* call, cudaError_t status) {
  printf("%s: %s, then %s\n", call, cudaGetErrorName(status), cudaGetErrorName(cudaGetLastError()));
}

int main() {
  char on_host[16] = {}, *p = on_host;
  SHOW(cudaMalloc(&p, 0));
  printf("null: %d\n", p == nullptr);
  SHOW(cudaFree(p));
  p = on_host;
  SHOW(cudaMalloc(&p, 1ull << 50));
  printf("null: %d, unchanged: %d\n", p == nullptr, p == on_host);
  SHOW(cudaFree(nullptr));
  SHOW(cudaFreeHost(nullptr));
  SHOW(cudaFree(on_host));
  SHOW(cudaFreeHost(on_host));
  SHOW(cudaMalloc(&p, 1000));
  printf("aligned to 256: %d\n", (size_t)p % 256 == 0);
  SHOW(cudaFree(p + 256));
  SHOW(cudaFreeHost(p));
  SHOW(cudaFree(p));

  const size_t widths[] = {1, 100, 512, 513, 4000};
  for (size_t width : widths) {
    size_t pitch = 0;
    cudaMallocPitch(&p, &pitch, width, 3);
    cudaFree(p);
    cudaPitchedPtr volume;
    cudaMalloc3D(&volume, make_cudaExtent(width, 3, 2));
    cudaFree(volume.ptr);
    printf("width %zu: pitch %zu, in 3D %zu\n", width, pitch, volume.pitch);
  }
}

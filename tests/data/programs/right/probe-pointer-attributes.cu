// What cudaPointerGetAttributes says of each kind of memory.
#include <cstdio>

__device__ int variable;

void show(const char* name, const void* pointer) {
  cudaPointerAttributes a = {};
  cudaError_t status = cudaPointerGetAttributes(&a, pointer);
  printf("%s: %s, then %s; type %d, device %d, on the device %d, on the host %d\n", name,
         cudaGetErrorName(status), cudaGetErrorName(cudaGetLastError()), (int)a.type, a.device,
         a.devicePointer != nullptr, a.hostPointer != nullptr);
}

int main() {
  alignas(4096) static char plain[4096];
  char *device, *pinned, *managed;
  void* symbol;
  cudaMalloc(&device, 64);
  cudaMallocHost(&pinned, 64);
  cudaMallocManaged(&managed, 64);
  cudaGetSymbolAddress(&symbol, variable);
  show("null", nullptr);
  show("plain", plain);
  show("device", device);
  show("inside device", device + 10);
  show("pinned", pinned);
  show("managed", managed);
  show("symbol", symbol);
  cudaHostRegister(plain, sizeof(plain), cudaHostRegisterDefault);
  show("registered", plain);
  cudaHostUnregister(plain);
  show("unregistered", plain);
  cudaFree(device);
  cudaFreeHost(pinned);
  cudaFree(managed);
}

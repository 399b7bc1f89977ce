// What calls return on events that were never recorded, or that keep no time.
#include <cstdio>

#define SHOW(call) show(#call, call)

void show(const char* call, cudaError_t status) {
  printf("%s: %s, then %s\n", call, cudaGetErrorName(status), cudaGetErrorName(cudaGetLastError()));
}

int main() {
  cudaEvent_t recorded, unrecorded, untimed, never_made;
  cudaEventCreate(&recorded);
  cudaEventCreate(&unrecorded);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  cudaEventRecord(recorded);
  cudaEventRecord(untimed);
  cudaDeviceSynchronize();
  float ms = -1;
  SHOW(cudaEventQuery(unrecorded));
  SHOW(cudaEventSynchronize(unrecorded));
  SHOW(cudaStreamWaitEvent(0, unrecorded));
  SHOW(cudaEventElapsedTime(&ms, recorded, unrecorded));
  SHOW(cudaEventElapsedTime(&ms, unrecorded, recorded));
  SHOW(cudaEventElapsedTime(&ms, recorded, untimed));
  SHOW(cudaEventElapsedTime(&ms, recorded, recorded));
  printf("from an event to itself: %g\n", ms);
  SHOW(cudaEventCreateWithFlags(&never_made, 0x100));
  cudaEventDestroy(recorded);
  cudaEventDestroy(unrecorded);
  cudaEventDestroy(untimed);
}

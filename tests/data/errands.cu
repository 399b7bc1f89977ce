// A program that does what its argument says, for the tests of `gpulab exec` itself.
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "errands.h"

__global__ void scale(float* data, int rounds) {
  float* const own = data + blockIdx.x * blockDim.x + threadIdx.x;
  for (int round = 0; round < rounds; ++round) *own = *own * FACTOR + 1;
}

int main(int, char** words) {
  const auto is = [=](const char* errand) { return strcmp(words[1], errand) == 0; };
  float* data;
  cudaMalloc(&data, is("huge") ? size_t{6} << 30 : 1 << 24);
  cudaMemset(data, 0, is("huge") ? size_t{6} << 30 : 1 << 24);
  float* const part = is("huge") ? data + (size_t{1} << 30) - (1 << 18) - 112 : data;
  for (int launch = 0; launch < 3; ++launch) scale<<<2, 128>>>(part, 1);
  float last;
  cudaMemcpy(&last, part + 255, sizeof last, cudaMemcpyDeviceToHost);
  printf("%s %g %d\n", __FILE__, last, is("echo") ? getchar() : twice(ANSWER));
  fflush(stdout);

  if (is("unknown")) cudaIpcCloseMemHandle(data);
  if (is("long")) scale<<<16384, 256>>>(data, 1000);
  if (is("hang")) cudaSetDevice(7), sleep(100);
  while (is("often")) scale<<<1, 32>>>(data, 1);
  if (is("leak")) return 0;
  cudaFree(data);
  return is("fail") ? 9 : 0;
}

// The formats of printf in a kernel, and the order of one warp's lines.
#include <cstdio>

__global__ void formats(int i, float f, double d) {
  printf("plain, 100%%\n");
  printf("%d %i %u %x %X %#x %o\n", -i, i, i, i, i, i, i);
  printf("[%6d] [%-6d] [%06d] [%+d] [% d] [%.4d]\n", i, i, i, i, i, i);
  printf("%hd %ld %lld %llu %llx\n", (short)-i, (long)i << 33, -((long long)i << 40), ~0ull,
         (unsigned long long)i << 36);
  printf("%f %.2f [%10.3f] [%-10.1f] %e %E %g\n", f, f, f, f, f, f, f);
  printf("%f %.10f %g %G %a\n", d, d, d, d / 1024, d);
  printf("%c%c %s [%8s] [%-8s] [%.3s]\n", 'o', 'k', "text", "right", "left", "shortened");
  printf("one line ");
  printf("in two calls\n");
}

__global__ void lanes(int launch) {
  printf("launch %d, thread (%d, %d)\n", launch, threadIdx.x, threadIdx.y);
}

int main() {
  printf("before\n");
  formats<<<1, 1>>>(171, 2.5f, 1.0 / 1024);
  cudaDeviceSynchronize();
  printf("between\n");
  lanes<<<1, 4>>>(0);
  lanes<<<1, dim3(2, 3)>>>(1);
  cudaDeviceSynchronize();
  printf("after\n");
}

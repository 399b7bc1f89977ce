// Arithmetic on halves and pairs of halves, converted on the host.
#include <cuda_fp16.h>

#include <cstdio>

__global__ void pairs(__half2* values, __half factor) {
  __half2 x = values[threadIdx.x];
  values[threadIdx.x] = __hfma2(x, __half2half2(factor), __floats2half2_rn(1, -1));
}

__global__ void widen(const __half* in, float* out) {
  out[threadIdx.x] = __half2float(__hadd(in[threadIdx.x], __float2half(0.5f)));
}

int main() {
  const int n = 64;
  __half in[n], *d_in;
  float out[n], *d_out;
  for (int i = 0; i < n; i++) in[i] = __float2half(0.25f * i);
  cudaMalloc(&d_in, sizeof(in));
  cudaMalloc(&d_out, sizeof(out));
  cudaMemcpy(d_in, in, sizeof(in), cudaMemcpyHostToDevice);
  pairs<<<1, n / 2>>>((__half2*)d_in, __float2half(1.5f));
  widen<<<1, n>>>(d_in, d_out);
  cudaMemcpy(out, d_out, sizeof(out), cudaMemcpyDeviceToHost);
  float sum = 0;
  for (float value : out) sum += value;
  printf("%.3f %.3f %.3f, sum %.3f\n", out[0], out[1], out[n - 1], sum);
  cudaFree(d_in);
  cudaFree(d_out);
}

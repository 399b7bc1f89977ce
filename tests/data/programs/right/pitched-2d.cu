// An image with padded rows: filled, partly copied in, changed and copied out.
#include <cstdio>

const int width = 10, height = 6;

__global__ void add_row_number(int* image, size_t pitch) {
  int* row = (int*)((char*)image + threadIdx.y * pitch);
  row[threadIdx.x] += 100 * threadIdx.y;
}

int main() {
  int patch[3][4], out[height][width];
  for (int i = 0; i < 12; i++) patch[i / 4][i % 4] = i + 1;
  int* image;
  size_t pitch;
  cudaMallocPitch(&image, &pitch, sizeof(out[0]), height);
  cudaMemset2D(image, pitch, 0, sizeof(out[0]), height);
  int* corner = (int*)((char*)image + 2 * pitch) + 5;
  cudaMemcpy2D(corner, pitch, patch, sizeof(patch[0]), sizeof(patch[0]), 3, cudaMemcpyHostToDevice);
  add_row_number<<<1, dim3(width, height)>>>(image, pitch);
  cudaMemcpy2D(out, sizeof(out[0]), image, pitch, sizeof(out[0]), height, cudaMemcpyDeviceToHost);
  for (auto& row : out) {
    for (int value : row) printf("%4d", value);
    printf("\n");
  }
  cudaFree(image);
}

// A volume with padded rows: a box is copied into it, and the whole is copied out.
#include <cstdio>

const int width = 5, height = 4, depth = 3;

__global__ void add_slice_number(cudaPitchedPtr volume) {
  char* slice = (char*)volume.ptr + threadIdx.z * volume.pitch * volume.ysize;
  int* row = (int*)(slice + threadIdx.y * volume.pitch);
  row[threadIdx.x] += 100 * threadIdx.z;
}

int main() {
  int box[8] = {1, 2, 3, 4, 5, 6, 7, 8}, out[depth][height][width];
  cudaExtent extent = make_cudaExtent(width * sizeof(int), height, depth);
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, extent);
  cudaMemset3D(volume, 0, extent);

  cudaMemcpy3DParms in = {};
  in.srcPtr = make_cudaPitchedPtr(box, 2 * sizeof(int), 2 * sizeof(int), 2);
  in.dstPtr = volume;
  in.dstPos = make_cudaPos(3 * sizeof(int), 1, 1);
  in.extent = make_cudaExtent(2 * sizeof(int), 2, 2);
  in.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&in);
  add_slice_number<<<1, dim3(width, height, depth)>>>(volume);

  cudaMemcpy3DParms back = {};
  back.srcPtr = volume;
  back.dstPtr = make_cudaPitchedPtr(out, extent.width, extent.width, height);
  back.extent = extent;
  back.kind = cudaMemcpyDeviceToHost;
  cudaMemcpy3D(&back);
  for (auto& slice : out) {
    for (int i = 0; i < height * width; i++) printf("%4d", slice[i / width][i % width]);
    printf("\n");
  }
  cudaFree(volume.ptr);
}

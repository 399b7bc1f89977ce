// Samples a 2D array along a line that leaves it at both ends, in each address and filter mode.
#include <cstdio>

const int side = 4, samples = 12;

__global__ void sample(cudaTextureObject_t texture, float scale, float* out) {
  float x = -2.25f + 0.75f * threadIdx.x, y = -0.75f + 0.5f * threadIdx.x;  // In texels.
  out[threadIdx.x] = tex2D<float>(texture, x * scale, y * scale);
}

void show(const char* name, cudaArray_t array, cudaTextureAddressMode mode, bool normalised) {
  float host[samples], *device;
  cudaMalloc(&device, sizeof(host));
  for (int linear = 0; linear < 2; linear++) {
    cudaResourceDesc resource = {};
    resource.resType = cudaResourceTypeArray;
    resource.res.array.array = array;
    cudaTextureDesc description = {};
    description.addressMode[0] = description.addressMode[1] = mode;
    description.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
    description.normalizedCoords = normalised;
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &description, nullptr);
    sample<<<1, samples>>>(texture, normalised ? 1.0f / side : 1.0f, device);
    cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
    printf("%s, %s:", name, linear ? "linear" : "point");
    for (float value : host) printf(" %g", value);
    printf("\n");
    cudaDestroyTextureObject(texture);
  }
  cudaFree(device);
}

int main() {
  float texels[side * side];
  for (int i = 0; i < side * side; i++) texels[i] = 16 * (i * i % 17 + i + 1);
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, side, side);
  const size_t row = side * sizeof(float);
  cudaMemcpy2DToArray(array, 0, 0, texels, row, row, side, cudaMemcpyHostToDevice);
  show("wrap", array, cudaAddressModeWrap, true);
  show("clamp", array, cudaAddressModeClamp, true);
  show("mirror", array, cudaAddressModeMirror, true);
  show("border", array, cudaAddressModeBorder, true);
  show("clamp in texels", array, cudaAddressModeClamp, false);
  show("border in texels", array, cudaAddressModeBorder, false);
  cudaFreeArray(array);
}

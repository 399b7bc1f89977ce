// Texture objects over linear memory, of floats and of four bytes.
#include <cstdio>

const int n = 64;

__global__ void fetch(cudaTextureObject_t floats, cudaTextureObject_t pixels, float* out) {
  int i = threadIdx.x;
  uchar4 pixel = tex1Dfetch<uchar4>(pixels, i);
  out[i] = tex1Dfetch<float>(floats, n - 1 - i) + pixel.x + 2 * pixel.y + 3 * pixel.z + pixel.w;
}

template <typename T>
cudaTextureObject_t texture_over(T* device) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = device;
  resource.res.linear.desc = cudaCreateChannelDesc<T>();
  resource.res.linear.sizeInBytes = n * sizeof(T);
  cudaTextureDesc description = {};
  description.readMode = cudaReadModeElementType;
  cudaTextureObject_t texture = 0;
  cudaCreateTextureObject(&texture, &resource, &description, nullptr);
  return texture;
}

int main() {
  float floats[n], *d_floats, *d_out;
  uchar4 pixels[n], *d_pixels;
  for (int i = 0; i < n; i++) {
    floats[i] = 0.25f * i;
    pixels[i] = make_uchar4(i, 2 * i, 255 - i, 9);
  }
  cudaMalloc(&d_floats, sizeof(floats));
  cudaMalloc(&d_pixels, sizeof(pixels));
  cudaMalloc(&d_out, sizeof(floats));
  cudaMemcpy(d_floats, floats, sizeof(floats), cudaMemcpyHostToDevice);
  cudaMemcpy(d_pixels, pixels, sizeof(pixels), cudaMemcpyHostToDevice);
  cudaTextureObject_t first = texture_over(d_floats), second = texture_over(d_pixels);
  fetch<<<1, n>>>(first, second, d_out);
  cudaMemcpy(floats, d_out, sizeof(floats), cudaMemcpyDeviceToHost);
  printf("%g %g %g\n", floats[0], floats[21], floats[n - 1]);
  cudaDestroyTextureObject(first);
  cudaDestroyTextureObject(second);
  cudaFree(d_floats);
  cudaFree(d_pixels);
  cudaFree(d_out);
}

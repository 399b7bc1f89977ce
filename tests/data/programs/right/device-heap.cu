// Kernels use malloc and new, and objects with virtual functions outlive the kernel that made them.
#include <cstdio>
#include <cstdlib>

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
};

struct Square : Shape {
  int side;
  __device__ Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
};

struct Triangle : Shape {
  int base, height;
  __device__ Triangle(int base, int height) : base(base), height(height) {}
  __device__ int area() const override { return base * height / 2; }
};

__global__ void create(Shape** shapes) {
  int i = threadIdx.x;
  shapes[i] = i % 2 ? (Shape*)new Square(i) : new Triangle(i, 7);
}

__global__ void areas_so_far(Shape** shapes, int* out) {
  int count = threadIdx.x + 1, sum = 0;
  int* areas = (int*)malloc(count * sizeof(int));
  for (int i = 0; i < count; i++) areas[i] = shapes[i]->area();
  for (int i = 0; i < count; i++) sum += areas[i];
  out[threadIdx.x] = sum;
  free(areas);
}

__global__ void destroy(Shape** shapes) { delete shapes[threadIdx.x]; }

int main() {
  const int n = 8;
  size_t heap = 0;
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20);
  cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize);
  printf("heap: %zu\n", heap);
  Shape** shapes;
  int host[n], *device;
  cudaMalloc(&shapes, n * sizeof(Shape*));
  cudaMalloc(&device, sizeof(host));
  create<<<1, n>>>(shapes);
  areas_so_far<<<1, n>>>(shapes, device);
  destroy<<<1, n>>>(shapes);
  cudaMemcpy(host, device, sizeof(host), cudaMemcpyDeviceToHost);
  for (int value : host) printf("%d\n", value);
  cudaFree(shapes);
  cudaFree(device);
}

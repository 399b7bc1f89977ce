// gpulab: lab=row-sums block=64
__global__ void row_sums(const float* matrix, float* sums, int rows, int cols) {}

__global__ void add_up(const float* data, float* total, int n) {}
__global__ void subtract(float* data, const float* total, int n) {}

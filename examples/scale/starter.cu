// gpulab: lab=scale block=256
//
// Set out[i] = factor * in[i], for each i below n. The kernel is launched at many sizes, with one
// thread for each element, rounded up to whole blocks.

__global__ void scale(const float* in, float* out, float factor, size_t n) {
  // Your code.
}

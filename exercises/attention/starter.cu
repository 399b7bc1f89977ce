// gpulab: lab=attention block=64
//
// Compute attention for one head. q, k, v and out each have n rows of 32 values. Row i of out is
// the sum over j of weight[j] * (row j of v). The weights are the softmax, over j, of the scores
// dot(row i of q, row j of k) / sqrt(32). Scores can be over 100, and you have no memory for them.
//
// gpulab launches your kernel as shown below, with many different sizes.
//
//   attend<<<(n + block - 1) / block, block>>>(q, k, v, out, n);
//
// To test your code, run `gpulab check attention.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain attention`.
#include <cuda_fp16.h>

constexpr int dim = 32;

// float(x) turns an FP16 value into a float. Do the arithmetic in floats.
__global__ void attend(const __half* q, const __half* k, const __half* v, __half* out, int n) {
  // Your code.
}

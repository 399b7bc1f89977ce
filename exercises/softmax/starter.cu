// gpulab: lab=softmax block=128
//
// Compute the softmax of each row: out[c] = exp(in[c]) / (the sum of exp(in[k]) over the row).
// Each block has one row of `cols` elements. The inputs are between 80 and 100.
//
// gpulab launches your kernel as shown below, with many different sizes.
//
//   softmax<<<rows, block>>>(in, out, cols);
//
// To test your code, run `gpulab check softmax.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain softmax`.

__global__ void softmax(const float* in, float* out, size_t cols) {
  // Your code.
}

// gpulab: lab=map-reduce block=256
//
// Square each of n numbers, and find the smallest and the largest square. There is no atomic
// minimum of floats, but floats that are not negative compare as their bits do, so
// atomicMin((int*)smallest, __float_as_int(x)) works here.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   *smallest = INFINITY;
//   *largest = 0;
//   square_extremes<<<ceil(n / tile), block>>>(in, smallest, largest, n);
//
// `block` on the first line is the threads in a block. Add tile=N there if a block is to cover N
// elements and not one for each thread, grid=N for a fixed number of blocks, or shared=BYTES for
// an extern __shared__ array.
//
// `gpulab check map-reduce.cu` tries it; add --hint if you are stuck. `gpulab explain
// map-reduce` is the lesson.

__global__ void square_extremes(const float* in, float* smallest, float* largest, size_t n) {
  // Your code.
}

// gpulab: lab=map-reduce block=256
//
// Square each of n numbers, and find the smallest and the largest square. CUDA has no atomic
// minimum for floats. But non-negative floats have the same order as their bits read as integers,
// so atomicMin((int*)smallest, __float_as_int(x)) works here.
//
// gpulab launches your kernel as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   *smallest = INFINITY;
//   *largest = 0;
//   square_extremes<<<(n + tile - 1) / tile, block>>>(in, smallest, largest, n);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=N        the number of elements that each block covers (the default is one per thread)
//   grid=N        a fixed number of blocks
//   shared=BYTES  the size of an extern __shared__ array
//
// To test your code, run `gpulab check map-reduce.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain map-reduce`.

__global__ void square_extremes(const float* in, float* smallest, float* largest, size_t n) {
  // Your code.
}

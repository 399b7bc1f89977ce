// gpulab: lab=compaction block=256
//
// Copy the elements of `in` that are below `limit` to the start of `kept`, in their original order,
// and set *count to their number. `totals` is temporary storage with one element per block. `kept`
// and `count` are not initialised. Do not write to the rest of `kept`.
//
// gpulab launches your kernels as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   tiles = ceil(n / tile);
//   totals[0] = ... = totals[tiles - 1] = 0;
//   count_kept<<<tiles, block>>>(in, limit, totals, n);
//   scan_totals<<<1, block>>>(totals, count, tiles);
//   scatter<<<tiles, block>>>(in, limit, totals, kept, n);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=N        the number of elements that each block covers (the default is one per thread)
//   grid=N        a fixed number of blocks
//   shared=BYTES  the size of an extern __shared__ array
//
// To test your code, run `gpulab check compaction.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain compaction`.

// Writes to totals the number of elements that are kept in this block's tile.
__global__ void count_kept(const float* in, float limit, unsigned* totals, size_t n) {
  // Your code.
}

// Replaces each total with the sum of the totals before it, and sets *count. There may be more
// totals than threads.
__global__ void scan_totals(unsigned* totals, unsigned* count, size_t tiles) {
  // Your code.
}

// Writes the kept elements of this block's tile, starting at the index that totals now holds.
__global__ void scatter(const float* in, float limit, const unsigned* totals, float* kept,
                        size_t n) {
  // Your code.
}

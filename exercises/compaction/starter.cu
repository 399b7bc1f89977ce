// gpulab: lab=compaction block=256
//
// Copy the elements of `in` that are below `limit` to the start of `kept`, in their order, and
// set *count to how many they are. `totals` is scratch, with an element for each block. kept and
// count start out unwritten, and the rest of kept must stay so.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   tiles = ceil(n / tile);
//   totals[0] = ... = totals[tiles - 1] = 0;
//   count_kept<<<tiles, block>>>(in, limit, totals, n);
//   scan_totals<<<1, block>>>(totals, count, tiles);
//   scatter<<<tiles, block>>>(in, limit, totals, kept, n);
//
// `block` on the first line is the threads in a block. Add tile=N there if a block is to cover N
// elements and not one for each thread, grid=N for a fixed number of blocks, or shared=BYTES for
// an extern __shared__ array.
//
// `gpulab check compaction.cu` tries it; add --hint if you are stuck. `gpulab explain
// compaction` is the lesson.

// Puts into totals how many of this block's tile are kept.
__global__ void count_kept(const float* in, float limit, unsigned* totals, size_t n) {
  // Your code.
}

// Turns each total into the sum of those before it, and sets *count. There may be more of them than
// threads.
__global__ void scan_totals(unsigned* totals, unsigned* count, size_t tiles) {
  // Your code.
}

// Writes what is kept of this tile, from the place that totals now gives.
__global__ void scatter(const float* in, float limit, const unsigned* totals, float* kept,
                        size_t n) {
  // Your code.
}

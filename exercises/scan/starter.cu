// gpulab: lab=scan block=256
//
// Compute an exclusive scan: out[i] is the sum of all elements of `in` before index i, so
// out[0] is 0. Blocks cannot wait for each other, so you need three kernels. `totals` is temporary
// storage with one element per block. `totals` and `out` are not initialised.
//
// gpulab launches your kernels as shown below, with many different sizes. Most sizes are not a
// multiple of the block size.
//
//   tiles = ceil(n / tile);
//   scan_tiles<<<tiles, block>>>(in, out, totals, n);
//   scan_totals<<<1, block>>>(totals, tiles);
//   add_offsets<<<tiles, block>>>(totals, out, n);
//
// On the first line of this file, `block` is the number of threads per block. You can also set:
//   tile=N        the number of elements that each block covers (the default is one per thread)
//   grid=N        a fixed number of blocks
//   shared=BYTES  the size of an extern __shared__ array
//
// To test your code, run `gpulab check scan.cu`. Add --hint if you need help.
// To read the lesson, run `gpulab explain scan`.

// Scans this block's tile into out, and writes the tile's sum to totals.
__global__ void scan_tiles(const unsigned* in, unsigned* out, unsigned* totals, size_t n) {
  // Your code.
}

// Scans totals in place. There may be more totals than threads.
__global__ void scan_totals(unsigned* totals, size_t tiles) {
  // Your code.
}

// Adds the sum of all earlier tiles to each element of this block's tile.
__global__ void add_offsets(const unsigned* totals, unsigned* out, size_t n) {
  // Your code.
}

// gpulab: lab=scan block=256
//
// An exclusive scan: out[i] is the sum of all of `in` before i, so out[0] is 0. Blocks cannot
// wait for each other, so it takes three kernels. `totals` is scratch, with an element for each
// block. It and out start out unwritten.
//
// It is launched like this, at many sizes, and most are no multiple of anything:
//
//   tiles = ceil(n / tile);
//   scan_tiles<<<tiles, block>>>(in, out, totals, n);
//   scan_totals<<<1, block>>>(totals, tiles);
//   add_offsets<<<tiles, block>>>(totals, out, n);
//
// `block` on the first line is the threads in a block. Add tile=N there if a block is to cover N
// elements and not one for each thread, grid=N for a fixed number of blocks, or shared=BYTES for
// an extern __shared__ array.
//
// `gpulab check scan.cu` tries it; add --hint if you are stuck. `gpulab explain scan` is the
// lesson.

// Scans this block's tile into out, and puts the tile's sum into totals.
__global__ void scan_tiles(const unsigned* in, unsigned* out, unsigned* totals, size_t n) {
  // Your code.
}

// Scans totals in place. There may be more of them than threads.
__global__ void scan_totals(unsigned* totals, size_t tiles) {
  // Your code.
}

// Adds the sum of all earlier tiles to each element of this one.
__global__ void add_offsets(const unsigned* totals, unsigned* out, size_t n) {
  // Your code.
}

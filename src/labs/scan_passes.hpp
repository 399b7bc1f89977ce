// A scan of any length, from a kernel that scans one section in each block.
#pragma once

#include "lab_api/lab.hpp"

namespace gpulab::labs {

struct SectionScan {
  std::string kernel;
  Index block = 0;
  Index per_thread = 1;
  SharedBytes shared;
};

inline void launch_scan(Variant& v, const SectionScan& scan, Buffer<unsigned> in,
                        Buffer<unsigned> out) {
  const Index n = in.size();
  const Index sections = ceil_div(n, scan.block * scan.per_thread);
  const auto totals = v.scratch<unsigned>("totals", sections);
  v.launch(v.kernel(scan.kernel), sections, scan.block, scan.shared, in, out, totals, n);
  if (sections == 1) return;

  const auto offsets = v.scratch<unsigned>("offsets", sections);
  launch_scan(v, scan, totals, offsets);
  v.launch(v.kernel("add_offsets", scan.per_thread), sections, scan.block, out, offsets, n);
}

// For kernels/common/look_back.cuh.
inline Buffer<unsigned> cleared_posts(Variant& v, Index blocks) {
  const auto posts =
      v.scratch<unsigned>("posts", blocks * v.constant("sizeof(Post) / sizeof(unsigned)"));
  v.clear(posts);
  return posts;
}

// The words of shared memory that a block of the one-pass kernels takes. An SM must hold three, so
// that some are loading while another waits for the blocks before it.
inline Index largest_tile(const GpuSpec& gpu) {
  return static_cast<Index>(std::bit_floor<std::uint64_t>(gpu.shared_per_sm / 3 / 4));
}

}  // namespace gpulab::labs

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

// How the tuned scan and compaction share out an array, for kernels/common/sum_before.cuh.
struct OnePass {
  Index warps, tile;
  bool is_short;

  // `launch` gets the grid and the posts.
  void run(Variant& v, Index n, const std::function<void(Index, Buffer<unsigned>)>& launch) const {
    const Index grid = ceil_div(n, tile);
    const auto posts =
        v.scratch<unsigned>("posts", grid * v.constant("sizeof(Post) / sizeof(unsigned)"));
    v.chose("tiles of {}, which {}", tile, is_short ? "each recount all before them" : "look back");
    if (!is_short) v.clear(posts);
    launch(grid, posts);
    if (!is_short) v.overlap();
  }
};

inline OnePass plan_one_pass(const GpuSpec& gpu, Index n) {
  if (n <= 32768) return {.warps = 32, .tile = 4096, .is_short = true};
  // An SM must hold three tiles, so that some are loading while another waits.
  const Index words = std::min(n / gpu.sm_count, gpu.shared_per_sm / 3 / 4);
  return {.warps = 8,
          .tile = static_cast<Index>(std::bit_floor<std::uint64_t>(std::max<Index>(words, 2048))),
          .is_short = false};
}

}  // namespace gpulab::labs

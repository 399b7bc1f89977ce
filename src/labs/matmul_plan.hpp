// How the tuned matrix product chooses its tile and its slices of k: it reckons the cycles that the
// busiest SM would take with each, and takes the fewest.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "core/geometry.hpp"

namespace gpulab::labs {

// The arguments of Tiling in kernels/matmul/tiling.cuh.
struct MatmulTiling {
  Index down, across, patch_rows, patch_cols, teams;
  Index depth = 16, stages = patch_rows * patch_cols >= 64 ? 3 : 4;

  Index rows() const { return down * patch_rows; }
  Index cols() const { return across * patch_cols; }
  Index threads() const { return down * across; }
  Dim3 grid(Index m, Index n) const { return {ceil_div(n, cols()), ceil_div(m, rows())}; }
};

// Large patches use each value most often. Small ones make enough tiles for all the SMs. Teams put
// more warps to work on a tile that is small or thin. Shallow stages waste less of a short k.
inline constexpr std::array<MatmulTiling, 11> tilings{{{8, 32, 16, 8, 1},       // 128 x 256
                                                       {8, 16, 8, 8, 1},        // 64 x 128
                                                       {8, 16, 8, 8, 1, 8, 4},  // 64 x 128
                                                       {8, 16, 8, 4, 1},        // 64 x 64
                                                       {8, 16, 4, 4, 1},        // 32 x 64
                                                       {8, 16, 4, 4, 1, 8, 4},  // 32 x 64
                                                       {8, 8, 4, 4, 2},         // 32 x 32
                                                       {4, 8, 4, 4, 4},         // 16 x 32
                                                       {8, 4, 4, 4, 4},         // 32 x 16
                                                       {2, 16, 4, 4, 4},        // 8 x 64
                                                       {16, 2, 4, 4, 4}}};      // 64 x 8

struct MatmulPlan {
  MatmulTiling tiling;
  Index slices;  // Of k, each for a block of its own.
  Index share;   // Of k, for each team.
};

// The weights were fitted to times on Hopper. Each is in cycles of one of an SM's four schedulers.
inline double cycles_of(const MatmulPlan& plan, Index m, Index n, Index sms) {
  const MatmulTiling& t = plan.tiling;
  // For each k, a thread does `patch` multiply-adds, and so many reads, copies and barriers.
  const Index patch = t.patch_rows * t.patch_cols;
  const double reads = static_cast<double>(t.patch_rows + t.patch_cols) / 4;
  const double copies = static_cast<double>(t.rows() + (n % 4 == 0 ? t.cols() / 4 : t.cols())) /
                        static_cast<double>(t.threads());
  const double barriers = t.stages > 1 ? 1 / static_cast<double>(t.depth) : 0;
  const double step = static_cast<double>(patch) + 2 * reads + 13 * copies + 16 * barriers;
  const double filling_ring = 9 * copies * static_cast<double>((t.stages - 1) * t.depth);

  // Wave quantisation: one block too many costs an SM as much as a whole wave.
  const Index blocks = ceil_div(t.grid(m, n).count() * plan.slices, sms);
  const double warps = static_cast<double>(blocks * t.teams * t.threads()) / warp_size / 4;
  const double multiplying =
      (std::max(warps, 1.0) + 0.05) * (static_cast<double>(plan.share) * step + filling_ring);

  // Blocks that are resident together store their sums together. Registers limit their number.
  const Index resident = 65536 / (t.teams * t.threads() * (patch + 80));
  const Index storing = (n % 4 == 0 ? 34 : 50) * patch * ceil_div(blocks, resident);
  const double adding_up =
      plan.slices > 1 ? 3200 + static_cast<double>(plan.slices * m * n) / 500 : 0;
  return static_cast<double>(90 * blocks + storing) + multiplying + adding_up;
}

inline MatmulPlan plan_matmul(Index m, Index n, Index k, Index sms) {
  std::vector<MatmulPlan> plans;
  for (const MatmulTiling& tiling : tilings) {
    const Index most_slices = std::max<Index>(1, 8 * sms / tiling.grid(m, n).count());
    for (Index slices = 1; slices <= most_slices; ++slices) {
      const Index share = round_up(ceil_div(k, slices * tiling.teams), tiling.depth);
      plans.push_back({tiling, ceil_div(k, share * tiling.teams), share});
    }
    // A short k fits one stage.
    if (k > 32 || tiling.patch_rows > 4) continue;
    const Index depth = round_up(k, std::max<Index>(8, tiling.down));
    plans.push_back({{tiling.down, tiling.across, 4, 4, 1, depth, 1}, 1, depth});
  }
  return std::ranges::min(plans, {},
                          [&](const MatmulPlan& plan) { return cycles_of(plan, m, n, sms); });
}

}  // namespace gpulab::labs

#include "hardware/occupancy.hpp"

#include <gtest/gtest.h>

namespace gpulab {
namespace {

void expect_occupancy(const char* model, BlockNeeds needs, int blocks, double share,
                      Limiter limiter) {
  const Occupancy occupancy = calculate_occupancy(gpu_model(model), needs);
  EXPECT_EQ(occupancy.blocks_per_sm, blocks);
  EXPECT_DOUBLE_EQ(occupancy.theoretical, share);
  EXPECT_EQ(occupancy.limiter, limiter);
}

TEST(Occupancy, NamesEachLimiter) {
  expect_occupancy("h100", {256, 32, 0}, 2048 / 256, 1, Limiter::warps);
  expect_occupancy("h100", {256, 128, 0}, 65536 / (256 * 128), 0.25, Limiter::registers);
  expect_occupancy("h100", {128, 32, 100 << 10}, 228 / 101, 0.125, Limiter::shared_memory);
  expect_occupancy("h100", {32, 16, 0}, 32, 0.5, Limiter::blocks);
}

TEST(Occupancy, DependsOnTheModel) {
  expect_occupancy("t4", {1024, 32, 0}, 1, 1, Limiter::warps);
  expect_occupancy("rtx4090", {1024, 32, 0}, 1, 1024.0 / 1536, Limiter::warps);
  for (const GpuSpec& gpu : gpu_models()) {
    EXPECT_EQ(calculate_occupancy(gpu, {256, 32, 0}).theoretical, 1) << gpu.id;
  }
}

}  // namespace
}  // namespace gpulab

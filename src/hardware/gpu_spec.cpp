#include "hardware/gpu_spec.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab {

const std::vector<GpuSpec>& gpu_models() {
  constexpr Index KiB = 1 << 10;
  constexpr Index MiB = 1 << 20;
  constexpr Index GiB = 1 << 30;
  // clang-format off
  static const std::vector<GpuSpec> models{
      //                           cc   SMs  threads  shared/SM  shared/block  L2     memory    GHz    GB/s  watchdog
      {"t4",      "Tesla T4",      75,  40,  1024,  64 * KiB,  64 * KiB,  4 * MiB, 16 * GiB, 1.590,  320},
      {"a100",    "A100 SXM 40GB", 80, 108,  2048, 164 * KiB, 163 * KiB, 40 * MiB, 40 * GiB, 1.410, 1555},
      {"rtx3050", "RTX 3050 Laptop", 86, 16, 1536, 100 * KiB,  99 * KiB, 1536 * KiB,  4 * GiB, 1.500,  192, true},
      {"rtx3060", "RTX 3060",      86,  28,  1536, 100 * KiB,  99 * KiB, 2304 * KiB, 12 * GiB, 1.777,  360, true},
      {"rtx4090", "RTX 4090",      89, 128,  1536, 100 * KiB,  99 * KiB, 72 * MiB, 24 * GiB, 2.520, 1008, true},
      {"h100",    "H100 SXM",      90, 132,  2048, 228 * KiB, 227 * KiB, 50 * MiB, 80 * GiB, 1.980, 3352},
      {"h200",    "H200 SXM",      90, 132,  2048, 228 * KiB, 227 * KiB, 60 * MiB, 140 * GiB, 1.980, 4814},
      {"rtx5090", "RTX 5090",     120, 170,  1536, 100 * KiB,  99 * KiB, 96 * MiB, 32 * GiB, 2.407, 1792, true},
  };
  // clang-format on
  return models;
}

const GpuSpec& gpu_model(std::string_view id) {
  std::vector<std::string> ids;
  for (const GpuSpec& model : gpu_models()) {
    if (model.id == lowercase(id)) return model;
    ids.push_back(model.id);
  }
  throw UsageError("--gpu {} is not a modelled GPU; choose {}", id, listed(ids, "or"));
}

}  // namespace gpulab

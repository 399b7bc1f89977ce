#include "lab_api/lab.hpp"

#include <stdexcept>

namespace gpulab {

Index Variant::resident_blocks(const Kernel& kernel, Dim3 block, SharedBytes shared) const {
  const LaunchShape shape{kernel, 1, block, shared.bytes};
  require_launchable(gpu_, shape);
  return Index{gpu_.sm_count} * calculate_occupancy(gpu_, shape.needs()).blocks_per_sm;
}

Index Variant::block_of_whole_warps() const {
  const Index block = integer("block");
  require(block % warp_size == 0, "it needs whole warps, so --block must be a multiple of 32");
  return block;
}

void Variant::declare(const Kernel& kernel, Dim3 grid, Dim3 block, SharedBytes shared) {
  launches_.push_back({kernel, grid, block, shared.bytes});
  if (!kernel.is_opencl()) require_launchable(gpu_, launches_.back());
}

LaunchStep& Variant::add_launch(LaunchShape shape, std::size_t argument_count) {
  const Kernel& kernel = shape.kernel;
  if (!kernel.is_opencl() && kernel.function().parameters.size() != argument_count) {
    throw std::logic_error(fmt::format("{} takes {} arguments, not {}", kernel.name,
                                       kernel.function().parameters.size(), argument_count));
  }
  declare(kernel, shape.grid, shape.block, {shape.dynamic_shared_bytes});
  return std::get<LaunchStep>(steps_.emplace_back(LaunchStep{std::move(shape)}));
}

void Lab::describe(const std::string& id, Variant& variant) const {
  const auto found = variants_.find(id);
  if (found == variants_.end()) throw std::logic_error("the driver lacks the variant " + id);

  found->second(variant);
}

}  // namespace gpulab

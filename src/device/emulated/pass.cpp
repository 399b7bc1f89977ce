#include "device/emulated/pass.hpp"

#include <deque>

#include "timing/sampled_launch.hpp"

namespace gpulab {

timing::Launched launched(emulator::Machine& machine, const LaunchShape& shape,
                          const emulator::Geometry& geometry) {
  const Resources& resources = shape.kernel.resources();
  return {machine.load(module_of(shape.kernel.program), shape.kernel.function()),
          geometry,
          resources.registers,
          shape.needs().shared_bytes,
          {resources.spill_bytes / 4, resources.refill_bytes / 4}};
}

Pass::Pass(EmulatedGpu& gpu, Depth depth, const Watch& watch,
           const std::optional<TraceRequest>& trace)
    : gpu_(gpu),
      depth_(depth),
      order_(watch.order),
      budget_{watch.timeout_seconds},
      stop_(watch.stop),
      run_(gpu.machine, gpu.model.gpu, budget_,
           depth == Depth::analysed ? emulator::Analyses::on : emulator::Analyses::off, trace) {
  gpu.model.empty_l2();
}

timing::LaunchTime Pass::launch(const KernelLaunch& first) {
  // By its second time, a launch that is made again and again has left in L2 what it will.
  const auto identity = [](const KernelLaunch& of) {
    return std::tie(of.shape.kernel.program, of.shape.kernel.symbol, of.shape.grid, of.shape.block,
                    of.shape.dynamic_shared_bytes, of.arguments);
  };
  repeats_ = latest_ && identity(*latest_) == identity(first) ? repeats_ + 1 : 0;
  if (repeats_ > 1 && depth_ == Depth::sampled) return latest_time_;

  timing::Family family;
  depth_ == Depth::sampled ? sample_family(first, family) : run_family(first, family);
  latest_ = first;
  return latest_time_ = family.total(gpu_.model.timings);
}

Analysis Pass::finish() {
  Analysis analysis = run_.finish();
  analysis.doubt = doubt_;
  return analysis;
}

void Pass::run_family(const KernelLaunch& first, timing::Family& family) {
  for (std::deque waiting{first}; !waiting.empty();) {
    const KernelLaunch& launch = waiting.front();
    const timing::Launched kernel = begin(launch);
    timing::LaunchTime time;
    if (depth_ == Depth::analysed) {
      time = gpu_.model.run(run_, kernel, launch.arguments);
    } else {
      run_.launch(kernel.code, kernel.geometry, launch.arguments);
    }
    family.add(launch.generation, time);
    waiting.pop_front();
    const std::vector<KernelLaunch> children = gpu_.children.end();
    waiting.insert(waiting.begin(), children.begin(), children.end());
  }
}

// Of each generation, too, only a few launches are made.
void Pass::sample_family(const KernelLaunch& first, timing::Family& family) {
  constexpr std::size_t most_launches = 16;
  using Generation = std::vector<std::pair<KernelLaunch, double>>;  // And how many each stands for.
  for (Generation next{{first, 1}}; !next.empty();) {
    const Generation all = std::exchange(next, {});
    const std::size_t count = std::min(all.size(), most_launches);
    if (count < all.size())
      doubt_ = "only a few of the launches that its kernels make were followed";
    for (std::size_t k = 0; k < count; ++k) {
      const auto& [launch, own_weight] = all[(2 * k + 1) * all.size() / (2 * count)];
      const double weight =
          own_weight * static_cast<double>(all.size()) / static_cast<double>(count);
      const double share = sample(launch, weight, family);
      for (KernelLaunch& child : gpu_.children.end())
        next.emplace_back(std::move(child), weight / share);
    }
  }
}

double Pass::sample(const KernelLaunch& launch, double weight, timing::Family& family) {
  const timing::Launched kernel = begin(launch);
  timing::Sample sample = gpu_.model.sample_for(kernel);
  sample.lacks_data = has_left_out_blocks_;
  // A loop that searches or follows links relies on an order that repeated results do not have.
  gpu_.memory.lazy.repeats_results = !sample.has_steered_loops();
  emulator::Findings findings;
  std::string output;
  gpu_.machine.pass_arguments(kernel.code, launch.arguments);
  emulator::Launch running{.code = kernel.code,
                           .geometry = kernel.geometry,
                           .memory = gpu_.machine.memory(),
                           .findings = findings,
                           .output = output,
                           .effort = budget_.spent};
  const timing::SampleRun ran =
      timing::run_sample(sample, running, gpu_.memory.lazy, budget_, stop_, weight > 1);
  if (doubt_.empty()) doubt_ = ran.doubt;
  has_left_out_blocks_ |= ran.blocks < launch.shape.grid.count();
  budget_.spent = running.effort;
  family.add(launch.generation, gpu_.model.time_of(kernel, sample, std::nullopt), weight);
  return static_cast<double>(ran.blocks) / static_cast<double>(launch.shape.grid.count());
}

timing::Launched Pass::begin(const KernelLaunch& launch) {
  const LaunchShape& shape = launch.shape;
  const GpuSpec& card = gpu_.model.gpu;
  gpu_.children.begin(launch);
  return launched(gpu_.machine, shape,
                  {.grid = shape.grid,
                   .block = shape.block,
                   .dynamic_shared_bytes = shape.dynamic_shared_bytes,
                   .sm_count = card.sm_count,
                   .blocks_per_sm = calculate_occupancy(card, shape.needs()).blocks_per_sm,
                   .order = order_});
}

}  // namespace gpulab

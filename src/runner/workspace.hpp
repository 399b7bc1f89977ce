// The memory behind a scope's buffers: their data on the host, and their copies on a device.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "lab_api/buffer.hpp"
#include "results/outcome.hpp"

namespace gpulab {

struct Judgement {
  std::optional<Verdict> verdict;  // Of all the outputs that have a reference.
  std::optional<Failed> failure;
  BufferLayout culprit;  // The buffer of which that speaks, and its wrong elements.
  std::vector<Mismatch> mismatches;
};

std::uint64_t seed_of(const BufferSpec& spec, std::uint64_t seed, Trial trial);

class Workspace {
 public:
  // Throws a MachineError, before allocating anything, if the device or the host lacks the room.
  Workspace(std::deque<BufferSpec>& buffers, const std::vector<Trial>& trials, std::uint64_t seed,
            Device& device);

  // Points the buffers at this trial's inputs, and poisons or restores all that kernels write.
  void prepare(Trial trial);

  // Checks the outputs against the CPU, and that the inputs are as they were.
  void judge(Trial trial, Judgement& judgement);

 private:
  // Not a vector, which would first fill gigabytes with zeros on one core.
  using HostMemory = std::unique_ptr<std::byte[]>;  // NOLINT(modernize-avoid-c-arrays)

  // One buffer in one trial.
  struct Placement {
    BufferSpec* spec;
    Trial trial;
    std::uint64_t seed;
    HostMemory host;
    std::shared_ptr<DeviceMemory> memory;  // Trials share what kernels write.
    std::uint64_t fingerprint = 0;         // Of an input.
    Checker<std::byte> checker;
    // By fingerprint: an output that has the same bytes as an earlier one is not fetched again.
    std::map<std::uint64_t, Verdict> verdicts;
  };

  static HostMemory host_memory(Index bytes);
  static HostMemory generate(const Placement& placement, Index first, Index count);
  void upload(const Placement& placement);
  Verdict check_output(Placement& placement, std::uint64_t fingerprint);

  Device& device_;
  std::map<Trial, std::vector<Placement>> placements_;
};

}  // namespace gpulab

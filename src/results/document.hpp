#pragma once

#include "results/program_record.hpp"
#include "results/result.hpp"

namespace gpulab {

// The results of one command.
struct Document {
  std::string created;
  std::string command;
  std::uint64_t seed = 0;
  DeviceInfo device;
  std::vector<Result> results;
  std::string version;  // Of the gpulab that wrote it, if it was read from a file.

  std::optional<ProgramRecord> program;  // From exec.

  const DeviceInfo& device_of(const Result& result) const {
    return result.device ? *result.device : device;
  }
};

// One document with the results and commands of all, of which there must be at least one.
Document merged(std::span<const Document> documents);

}  // namespace gpulab

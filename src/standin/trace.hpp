// What the tracer, inside a program that runs on a real GPU, writes down for gpulab.
#pragma once

#include "cupti/metrics.hpp"
#include "standin/protocol.hpp"

namespace gpulab::standin {

// Holds the path of CUPTI's library.
inline constexpr const char* cupti_variable = "GPULAB_CUPTI";

// If this is set, the tracer reads the GPU's counters, and nothing else.
inline constexpr const char* counters_variable = "GPULAB_COUNTERS";

// They are appended to the file of memory_descriptor.
struct TraceRecord {
  enum class Kind { began, call, default_stream, kernel, copy, set, reading, no_counters };

  Kind kind;
  std::uint32_t call_id;  // Ties work to the call that asked for it.
  std::array<char, 256> name;
  int error;
  Frames frames;
  std::uint32_t stream;
  std::uint64_t start_ns, end_ns, bytes;  // A kernel's bytes are its shared memory.
  std::array<int, 3> grid, block;
  int registers;
  cupti::Reading reading;
};

}  // namespace gpulab::standin

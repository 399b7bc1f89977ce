// Runs a whole program, on the emulator or on a GPU.
#pragma once

#include <exception>

#include "compiler/source_map.hpp"
#include "results/program_record.hpp"
#include "results/result.hpp"
#include "runtime/settings.hpp"

namespace gpulab::runtime {

struct ProgramRun {
  ProgramRecord record;
  std::vector<Result> rows;
  // Why gpulab stopped the program, if it did. What was found until then is kept.
  std::exception_ptr stop;
};

ProgramRun run_on_emulator(const Settings& settings, SourceMap& sources);
// Natively, with the times that CUPTI reports. Of the mistakes, only failed calls are found.
ProgramRun run_on_gpu(const Settings& settings, SourceMap& sources);

}  // namespace gpulab::runtime

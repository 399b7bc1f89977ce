// What the executor is asked to do, whether for a lab's row, a user's launch or a submission.
#pragma once

#include "lab_api/lab.hpp"
#include "runner/plan.hpp"

namespace gpulab {

// Adds a variant's own buffers and steps to the problem that a Lab holds.
using Describer = std::function<void(const Lab&, Variant&)>;

struct Job {
  Result blank;   // It names the row, and so the problem.
  Driver driver;  // Describes the problem.
  Describer describe;
  std::string source;  // The file that the variant's kernels are named in.

  // The kernel is broken on purpose, and passes if this is what is found.
  std::optional<FindingKind> demonstrates;
  bool runs_on_cpu = false;  // It is then really timed, whatever the device.
  bool is_full_size = true;  // Else a larger size is to be estimated.
  // For kernels that nobody trusts: one may be right only the first time that it runs, or only in
  // one order of its blocks.
  bool tries_other_orders = false;
  bool has_fixed_grid = false;  // Else a larger problem would not fit on the GPU at once.
};

// With the variant as its driver describes it.
Job job_for(const LabSpec& lab, const Row& row, const Drivers& drivers);

// Compiles the job's kernels, and runs nothing.
std::vector<LaunchShape> launches_of(const Job& job, const GpuSpec& gpu, KernelLibrary& library);

}  // namespace gpulab

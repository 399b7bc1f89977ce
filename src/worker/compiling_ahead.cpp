#include "worker/compiling_ahead.hpp"

#include "core/groups.hpp"
#include "labs/registry.hpp"
#include "runner/job.hpp"

namespace gpulab {
namespace {

// A user's file may be a pipe, which only the worker must read.
bool is_worth_compiling(const LabSpec& lab, const Row& row) {
  const auto is_file = [&](const Param& param) {
    return lab.param(param.name)->type == ParamType::input;
  };
  return labs::drivers().contains(lab.id) && variant_of(lab, row).emulable &&
         std::ranges::none_of(row.params, is_file);
}

void compile_row(const LabSpec& lab, const Row& row, const GpuSpec& gpu,
                 KernelLibrary& library) try {
  launches_of(job_for(lab, row, labs::drivers()), gpu, library);
  if (row.full_params)
    launches_of(job_for(lab, {row.lab, row.variant, *row.full_params}, labs::drivers()), gpu,
                library);
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the worker will meet it too.
}

// The worker climbs each ladder from the bottom, so the two seldom compile the same kernel, and the
// top rungs, which take longest, are ready when it gets there.
std::vector<Row> from_the_top(std::span<const Row> rows) {
  std::vector<Row> ordered;
  for (const std::vector<Row>& ladder : grouped_by(rows, &Row::lab))
    ordered.insert(ordered.end(), ladder.rbegin(), ladder.rend());
  return ordered;
}

}  // namespace

std::jthread compile_ahead(const Course& course, std::span<const Row> rows,
                           const DeviceInfo& device) {
  if (device.kind != DeviceKind::emulator || rows.size() < 2) return {};
  return std::jthread([&course, rows, gpu = device.gpu](const std::stop_token& stop) {
    KernelLibrary library(gpu.compiler_arch(), course.kernel_files);
    for (const Row& row : from_the_top(rows.subspan(1))) {
      if (stop.stop_requested()) return;
      const LabSpec& lab = course.lab(row.lab);
      if (is_worth_compiling(lab, row)) compile_row(lab, row, gpu, library);
    }
  });
}

}  // namespace gpulab

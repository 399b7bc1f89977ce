#include "runner/job.hpp"

#include "runner/recipe/driver.hpp"

namespace gpulab {

Job job_for(const LabSpec& lab, const Row& row, const Drivers& drivers) {
  const VariantSpec& variant = variant_of(lab, row);
  return {
      .blank = blank_result(lab, row),
      .driver = driver_of(lab, drivers),
      .describe = [id = row.variant](const Lab& problem, Variant& v) { problem.describe(id, v); },
      .source = variant.source,
      .demonstrates = variant.demonstrates,
      .runs_on_cpu = variant.runs_on_cpu};
}

std::vector<LaunchShape> launches_of(const Job& job, const GpuSpec& gpu, KernelLibrary& library) {
  Lab problem(job.blank.problem());
  job.driver(problem);
  Variant variant(job.blank.params, job.source, gpu, library);
  job.describe(problem, variant);
  return variant.launches();
}

}  // namespace gpulab

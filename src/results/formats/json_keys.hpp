// The JSON keys of the records that results hold. docs/results.schema.json describes them; scripts
// depend on them, so none may be renamed.
#pragma once

#include "results/formats/params_json.hpp"
#include "results/program_record.hpp"
#include "results/result.hpp"

namespace gpulab {

void fields(GpuSpec& gpu, auto field) {
  field("name", gpu.name);
  field("capability", gpu.capability);
  field("sm_count", gpu.sm_count);
  field("max_threads_per_sm", gpu.max_threads_per_sm);
  field("shared_per_sm", gpu.shared_per_sm);
  field("max_shared_per_block", gpu.max_shared_per_block);
  field("l2_bytes", gpu.l2_bytes);
  field("memory_bytes", gpu.memory_bytes);
  field("clock_ghz", gpu.clock_ghz);
  field("peak_bandwidth_gbs", gpu.peak_bandwidth_gbs);
  field("has_watchdog", gpu.has_watchdog);
}

void fields(DeviceInfo& device, auto field) {
  field("kind", device.kind);
  fields(device.gpu, field);
  std::string arch = device.gpu.arch();
  double peak_gflops = device.gpu.peak_gflops();
  field("arch", arch);
  field("peak_gflops", peak_gflops);
  field("driver", device.driver);
  field("toolkit", device.toolkit);
  field("is_gpu", device.is_gpu);
}

void fields(CheckSummary& check, auto field) {
  field("max_error", check.max_error);
  field("tolerance", check.tolerance);
}

void fields(Work& work, auto field) {
  field("bytes", work.bytes);
  field("flops", work.flops);
  field("light_flops", work.light_flops);
  field("has_peak", work.has_peak);
  field("is_comparable", work.is_comparable);
}

void fields(Timing& timing, auto field) {
  field("median", timing.median);
  field("min", timing.min);
  field("noise", timing.noise);
  field("samples", timing.samples);
}

void fields(Occupancy& occupancy, auto field) {
  field("theoretical", occupancy.theoretical);
  field("blocks_per_sm", occupancy.blocks_per_sm);
  field("limiter", occupancy.limiter);
  field("achieved", occupancy.achieved);
}

void fields(KernelReport& kernel, auto field) {
  field("name", kernel.name);
  field("grid", kernel.grid);
  field("block", kernel.block);
  field("registers", kernel.registers);
  field("shared_bytes", kernel.shared_bytes);
  field("spill_bytes", kernel.spill_bytes);
  field("occupancy", kernel.occupancy);
}

void fields(Finding& finding, auto field) {
  field("kind", finding.kind);
  field("file", finding.file);
  field("line", finding.line);
  field("message", finding.message);
  field("expected", finding.expected);
  field("severity", finding.severity);
}

void fields(TimelineEntry& entry, auto field) {
  field("what", entry.what);
  field("name", entry.name);
  field("stream", entry.stream);
  field("file", entry.file);
  field("line", entry.line);
  field("bytes", entry.bytes);
  field("start_us", entry.start_us);
  field("time_us", entry.time_us);
}

void fields(ProgramRecord& program, auto field) {
  field("exit_code", program.exit_code);
  field("signal", program.signal);
  field("findings", program.findings);
  field("timeline", program.timeline);
  field("copy_us", program.copy_us);
  field("busy_us", program.busy_us);
}

void fields(Estimate& estimate, auto field) {
  field("time_us", estimate.time_us);
  field("limiter", estimate.limiter);
}

void fields(FullSize& full, auto field) {
  field("params", full.params);
  fields(full.estimate, field);
  field("work", full.work);
  field("kernels", full.kernels);
  field("doubt", full.doubt);
}

void fields(HardwareCounters& counters, auto field) {
  field("achieved_occupancy", counters.achieved_occupancy);
  field("dram_bytes", counters.dram_bytes);
  field("dram_gbs", counters.dram_gbs);
  field("l2_gbs", counters.l2_gbs);
  field("l1_hit_rate", counters.l1_hit_rate);
  field("l2_hit_rate", counters.l2_hit_rate);
  field("global_load_sectors", counters.global_load_sectors);
  field("global_store_sectors", counters.global_store_sectors);
  field("sectors_per_request", counters.sectors_per_request);
  field("bank_conflicts", counters.bank_conflicts);
  field("stalls", counters.stalls);
}

void fields(LineSamples& line, auto field) {
  field("file", line.file);
  field("line", line.line);
  field("share", line.share);
  field("stall", line.stall);
}

void fields(LineTime& line, auto field) {
  field("file", line.file);
  field("line", line.line);
  for (std::size_t k = 0; k < line.microseconds.size(); ++k)
    field((std::string(name_of(static_cast<Wait>(k))) + "_us").c_str(), line.microseconds[k]);
}

void fields(Counters& counters, auto field) {
  for (const auto& [name, member] : all_counters) field(name, counters.*member);
  std::optional<double> active_lanes = counters.active_lanes();
  field("active_threads_per_warp", active_lanes);
}

void fields(Metric& metric, auto field) {
  field("name", metric.name);
  field("value", metric.value);
  field("unit", metric.unit);
}

void fields(FigureRow& row, auto field) {
  field("label", row.label);
  field("values", row.values);
}

void fields(Figure& figure, auto field) {
  field("kind", figure.kind);
  field("caption", figure.caption);
  field("rows", figure.rows);
}

void fields(Goal& goal, auto field) {
  field("id", goal.id);
  field("met", goal.met);
  field("line", goal.line);
  field("text", goal.text);
  field("value", goal.value);
  field("limit", goal.limit);
  field("bound", goal.bound);
}

void fields(Tally& tally, auto field) {
  field("group", tally.group);
  field("right", tally.right);
  field("problems", tally.problems);
  field("partly_right", tally.partly_right);
  field("with_errors", tally.with_errors);
  field("with_warnings", tally.with_warnings);
}

void fields(MarkPart& part, auto field) {
  field("name", part.name);
  field("earned", part.earned);
  field("weight", part.weight);
}

void fields(WrongCell& cell, auto field) {
  field("element", cell.element);
  field("actual", cell.actual);
  field("expected", cell.expected);
}

void fields(Diagnosis& diagnosis, auto field) {
  field("cause", diagnosis.cause);
  field("advice", diagnosis.advice);
  field("cells", diagnosis.cells);
  field("map_caption", diagnosis.map_caption);
  field("map", diagnosis.map);
  field("repeat", diagnosis.repeat);
}

void fields(LineCounters& line, auto field) {
  field("file", line.file);
  field("line", line.line);
  field("counters", line.counters);
}

void fields(AccessPicture& access, auto field) {
  field("file", access.file);
  field("line", access.line);
  field("is_shared", access.is_shared);
  field("action", access.action);
  field("width", access.width);
  field("lanes_per_group", access.lanes_per_group);
  field("cost", access.cost);
  field("least_cost", access.least_cost);
  field("offsets", access.offsets);
}

void fields(TracedRegister& traced, auto field) {
  field("name", traced.name);
  field("values", traced.values);
}

void fields(TraceStep& step, auto field) {
  field("file", step.file);
  field("line", step.line);
  field("instruction", step.instruction);
  field("active", step.active);
  field("guarded_off", step.guarded_off);
  field("written", step.written);
}

}  // namespace gpulab

#include "emulator/emulator.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "emulator/decode/decoder.hpp"
#include "emulator/grid.hpp"
#include "emulator/observers/tracer.hpp"
#include "emulator/rehearsal.hpp"

namespace gpulab::emulator {

void Machine::pass_arguments(const Code& code, const Arguments& arguments) {
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    const auto parameter = memory_.find(code.arguments.at(k))->bytes();
    std::copy_n(arguments[k].begin(), std::min(arguments[k].size(), parameter.size()),
                parameter.begin());
  }
}

const Code& Machine::load(const std::shared_ptr<const ptx::Module>& module,
                          const ptx::Function& kernel) {
  if (const auto known = kernels_.find(&kernel); known != kernels_.end()) return known->second;
  return kernels_.emplace(&kernel, decode(kernel, variables_of(module), library_)).first->second;
}

Address Machine::address_of(const std::shared_ptr<const ptx::Module>& module,
                            const std::string& variable) {
  const auto found = std::ranges::find(module->variables, variable, &ptx::Variable::name);
  if (found == module->variables.end()) throw UsageError("there is no variable {}", variable);
  return variables_of(module).address_of(*found);
}

ModuleVariables& Machine::variables_of(const std::shared_ptr<const ptx::Module>& module) {
  return modules_.try_emplace(module, *module, memory_).first->second;
}

std::optional<Code> Machine::decode_unoptimised(const Code& code) try {
  const ptx::Function& kernel = *code.routines[code.kernel].function;
  if (!kernel.background.may_hide_mistakes || !code.module->unoptimised) return std::nullopt;
  const auto module = code.module->unoptimised();
  const ptx::Function* const twin = module ? module->find(kernel.name) : nullptr;
  if (twin == nullptr) return std::nullopt;
  const auto original =
      std::ranges::find(modules_, code.module, [](const auto& entry) { return entry.first.get(); });
  return decode(*twin,
                modules_.try_emplace(module, *module, memory_, &original->second).first->second,
                nullptr);
} catch (const Error&) {
  return std::nullopt;  // It needs what cannot be undone, such as malloc, or PTX that is not known.
}

void Machine::rehearse(const Code& code, const Geometry& geometry, const Arguments& arguments,
                       Findings& findings) {
  constexpr Index effort_per_kernel = 1 << 21;
  const auto [entry, is_new] = understudies_.try_emplace(&code);
  Understudy& understudy = entry->second;
  if (is_new) understudy.code = decode_unoptimised(code);
  if (!understudy.code || understudy.effort > effort_per_kernel) return;
  pass_arguments(*understudy.code, arguments);
  understudy.effort +=
      emulator::rehearse(*understudy.code, code.routines[code.kernel].function->background,
                         geometry, memory_, findings);
}

Run::Run(Machine& machine, const GpuSpec& gpu, const Budget& budget, Analyses analyses,
         std::optional<TraceRequest> trace)
    : machine_(machine),
      budget_(budget),
      analyses_(analyses),
      trace_(trace),
      cache_(gpu.l2_bytes),
      effort_(budget.spent) {}

void Run::join(Platform& platform, FootprintRecorder* footprints) {
  platform_ = &platform;
  footprints_ = footprints;
}

Index Run::launch(const Code& code, const Geometry& geometry, const Arguments& arguments,
                  Sampler* sampler) {
  if (halted_) return 0;
  if (constexpr Index most_blocks = Index{block_of(~ThreadId{0})} + 1;
      geometry.grid.count() > most_blocks) {
    throw TooLarge(
        "a grid of {} blocks is more than the {} that the emulator takes; choose a smaller size",
        geometry.grid.count(), most_blocks);
  }
  Findings rehearsed;
  if (analyses_ == Analyses::on) machine_.rehearse(code, geometry, arguments, rehearsed);
  machine_.pass_arguments(code, arguments);
  Launch launch{.code = code,
                .geometry = geometry,
                .memory = machine_.memory(),
                .findings = findings_,
                .output = analysis_.seen.output,
                .sampler = sampler,
                .platform = platform_,
                .effort = effort_ + launch_effort};
  Checks checks(launch, analyses_, cache_, analysis_.profile.worst_access);
  checks.footprints = footprints_;
  std::optional<Tracer> tracer;
  if (const auto trace = std::exchange(trace_, {}))
    launch.tracer = &tracer.emplace(*trace, analysis_.profile.trace);

  try {
    Crew crew(launch, checks, cache_, analysis_.profile.worst_access);
    run_grid(launch, budget_, crew);
  } catch (const Halt&) {
    halted_ = true;
  }
  analysis_.returned_before_barrier |= checks.barriers.has_seen_return;
  if (!findings_.has_error()) findings_.add_removed_overruns(rehearsed);
  Findings warned;
  if (analyses_ == Analyses::on) report_compilers_warnings(code, warned);
  for (const Findings* hidden : {&rehearsed, &warned})
    findings_.add_unless_known(*hidden, Clue::unset_variable);
  return add_up(launch);
}

Analysis Run::finish() {
  analysis_.seen.findings = findings_.list();

  for (const auto& [where, counters] : lines_) {
    analysis_.profile.lines.push_back({where.file, where.line, counters});
    analysis_.counters += counters;
  }
  return std::move(analysis_);
}

Index Run::add_up(const Launch& launch) {
  effort_ = launch.effort;
  Index instructions = 0;
  for (Pc pc = 0; pc < launch.counters.size(); ++pc) {
    if (launch.counters[pc].warp_instructions > 0) lines_[launch.source(pc)] += launch.counters[pc];
    instructions += launch.counters[pc].warp_instructions;
  }
  return instructions;
}

}  // namespace gpulab::emulator

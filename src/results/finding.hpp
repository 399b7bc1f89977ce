// A mistake in a kernel, told in the learner's terms. This file is all that gpulab knows of each
// kind, apart from the code that finds it.
#pragma once

#include <string>

#include <vector>
#include "core/names.hpp"

namespace gpulab {

enum class FindingKind {
  out_of_bounds,
  misaligned,
  uninitialized_read,
  shared_race,
  global_race,
  divergent_barrier,
  deadlock,
  timeout,
  assertion,
  warp_mask,
  division_by_zero,
  aliasing,
  host_pointer,
  device_pointer,
  use_after_free,
  failed_call,
  missing_sync,
  leak,
  crash,
};

// Whether the output is still worth showing to the learner, once this mistake was made.
enum class Aftermath { output_tells, output_is_noise };

struct FindingKindInfo {
  std::string_view name;
  Aftermath aftermath;
  std::string_view meaning;
};

// In the order of FindingKind.
inline constexpr auto finding_kinds = std::to_array<FindingKindInfo>({
    {"out-of-bounds", Aftermath::output_is_noise,
     "An access outside its buffer, shared array or stack; also a stack overflow. The emulator "
     "reads zero or writes nothing, and the kernel continues"},
    {"misaligned", Aftermath::output_is_noise,
     "An address that is not a multiple of the access's width, or a pointer or stride that wmma "
     "cannot take"},
    {"uninitialized-read", Aftermath::output_tells,
     "An uninitialised value affects a store, an address or a branch. It may come from a variable, "
     "a local array, shared memory or a buffer. Only copying such a value is not reported"},
    {"shared-race", Aftermath::output_tells,
     "Two accesses to one byte of shared memory, at least one of them a write, with no "
     "synchronisation between them"},
    {"global-race", Aftermath::output_tells,
     "Two accesses to one byte of global memory, at least one of them a write, with no "
     "synchronisation between them"},
    {"divergent-barrier", Aftermath::output_is_noise,
     "A thread skips a __syncthreads(), and then accesses memory or reaches another barrier. One "
     "that ends without reaching the barrier is a warning, unless it left by a return"},
    {"deadlock", Aftermath::output_is_noise, "Every thread waits, and nothing can run"},
    {"timeout", Aftermath::output_is_noise, "A kernel runs for longer than --timeout allows"},
    {"assert", Aftermath::output_is_noise, "A failed assert, or a trap"},
    {"warp-mask", Aftermath::output_tells,
     "A shuffle, a vote or a wmma call whose mask and lanes disagree, or a used value from a lane "
     "that took no part"},
    {"division-by-zero", Aftermath::output_tells, "An integer is divided by zero"},
    {"aliasing", Aftermath::output_tells,
     "The same bytes are used through two extern __shared__ arrays, or written through one of two "
     "__restrict__ parameters that overlap. It is a warning"},
    {"host-pointer", Aftermath::output_is_noise, "A kernel uses ordinary host memory"},
    {"device-pointer", Aftermath::output_is_noise, "The host uses device memory"},
    {"use-after-free", Aftermath::output_is_noise,
     "A kernel, a copy or the host uses memory that was freed"},
    {"failed-call", Aftermath::output_is_noise,
     "A launch or a call returned an error. It is only a warning if the program checks the error "
     "afterwards, or exits with a code other than 0"},
    {"missing-sync", Aftermath::output_tells,
     "The host and a stream, or two streams, use the same bytes, and one of them writes, with no "
     "synchronisation between them"},
    {"leak", Aftermath::output_tells, "Memory that is never freed. It is a warning"},
    {"crash", Aftermath::output_is_noise, "A signal ends the host's own code"},
});

constexpr const FindingKindInfo& info_of(FindingKind kind) {
  return finding_kinds.at(static_cast<std::size_t>(kind));
}

constexpr auto names_of(FindingKind /*tag*/) {
  std::array<std::string_view, finding_kinds.size()> names;
  std::ranges::transform(finding_kinds, names.begin(), &FindingKindInfo::name);
  return names;
}

// A warning is for code that breaks CUDA's rules but works today. It fails only under --strict.
enum class Severity { error, warning };

constexpr auto names_of(Severity /*tag*/) {
  return std::to_array<std::string_view>({"error", "warning"});
}

// Which way out the evidence points to, where one kind of finding has several causes.
enum class Clue {
  none,
  missing_fence,
  stack_overflow,
  no_dynamic_shared,
  unset_variable,
  copy_in_flight,
  narrow_scope,
  read_only_cache,
  lost_update,
  two_writers,
  store_among_atomics
};

struct Finding {
  FindingKind kind{};
  std::string file;
  int line = 0;  // Zero where unknown: a real GPU does not tell.
  std::string message;
  bool expected = false;  // The point of a demonstration.
  Severity severity = Severity::error;
  // These are not saved.
  std::string array;  // Its name, if the mistake is on one.
  Clue clue = Clue::none;
  std::int64_t overrun = 0;  // How many elements past its end the farthest access lay.
};

// Adds those that are not there yet, and keeps errors before warnings.
void add_new_findings(std::vector<Finding>& all, const std::vector<Finding>& more);

}  // namespace gpulab

// What all the blocks of one launch share.
#pragma once

#include <string>
#include <vector>

#include "emulator/budget.hpp"
#include "emulator/code.hpp"
#include "emulator/findings.hpp"
#include "emulator/memory.hpp"
#include "emulator/observer.hpp"
#include "hardware/gpu_spec.hpp"
#include "results/observations.hpp"

namespace gpulab::emulator {

class Tracer;
class UndefinedValues;

// Without them, only the faults that stop an access or a launch are found.
enum class Analyses { off, on };

struct Geometry {
  Dim3 grid;
  Dim3 block;
  Index dynamic_shared_bytes = 0;
  Index sm_count = 1;
  Index blocks_per_sm = 1;
  // In a cooperative launch, the few words by which its blocks wait for each other.
  Address grid_barrier = 0;
  Index stack_bytes = default_stack_bytes;
  RunOrder order;
};

// How an array's elements are counted. PTX declares shared arrays as bytes, so there the
// alignment and the access have to tell.
struct ArrayView {
  std::string name;
  Index bytes = 0;
  Index element_bytes = 1;

  std::vector<Index> dimensions;  // If it has several.
  bool is_local = false;          // PTX does not keep the name of such an array.

  // "tile[8][0]", and "8 x 4 elements".
  std::string element(Index offset) const;
  std::string size() const;
};

ArrayView view_of(const SharedVariable& variable, Index dynamic_bytes, Index width);
ArrayView view_of(const Region& region, Index width);

struct Launch {
  const Code& code;
  Geometry geometry;
  GlobalMemory& memory;
  Findings& findings;
  std::string& output;

  std::vector<Observer*> observers;
  Observer* access_observer = nullptr;  // Only it hears of accesses, which are many.
  // These two also see each instruction.
  Tracer* tracer = nullptr;
  UndefinedValues* undefined = nullptr;
  Sampler* sampler = nullptr;
  Follower* follower = nullptr;  // Of the block that is running.
  Preparer* preparer = nullptr;
  Platform* platform = nullptr;
  // Set while blocks run side by side: see crew.hpp.
  std::vector<std::function<void()>>* deferred_atomics = nullptr;
  // By Pc.
  std::vector<Counters> counters = std::vector<Counters>(code.ops.size());
  std::vector<Shape> shapes = std::vector<Shape>(code.ops.size());

  // Work done: see budget.hpp.
  Index effort = 0;
  // Writes that changed memory. While these stand still, a warp that polls is only waiting.
  Index changes = 0;
  Index global_changes = 0;
  Index clock_reads = 0;

  template <class... Params, class... Args>
  void notify(void (Observer::*event)(Params...), const Args&... arguments) const {
    for (Observer* observer : observers) (observer->*event)(arguments...);
  }

  // Counts the access as work done, and tells the observers.
  void announce(const Access& access) {
    if (access.space() == ptx::Space::param) return;
    const bool is_global = access.space() != ptx::Space::shared;
    effort += is_global ? global_access_effort : shared_access_effort;
    if (access.changed != 0) {
      ++changes;
      global_changes += is_global ? 1 : 0;
    }
    if (access_observer != nullptr) access_observer->accessed(access);
    if (follower != nullptr) follower->accessed(access);
  }

  // Before what depends on the order of the blocks, or cannot be undone.
  void require_blocks_in_turn() const {
    if (deferred_atomics != nullptr) throw Halt{};
  }

  const ptx::SourceLine& source(Pc pc) const { return code.ops[pc].source; }

  // "thread 5 of block 2" or "thread (3, 1)", as the kernel numbers them.
  std::string thread_name(Index block, Index thread) const;
  std::string block_name(Index block) const;

  // "line 11", with the file if it is not that of `here`.
  std::string line_name(Pc pc, Pc here) const;

  // The array that holds this byte of the region, and the byte's offset in that array.
  std::pair<ArrayView, Index> array_at(const Region& region, Index offset, Index width) const;
  // "in[12]".
  std::string element_name(const Region& region, Index offset, Index width) const;

  [[noreturn]] void halt(FindingKind kind, Pc pc, const std::string& message,
                         Clue clue = Clue::none) const;
};

}  // namespace gpulab::emulator

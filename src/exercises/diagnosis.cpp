#include "exercises/diagnosis.hpp"

#include "exercises/wrong_cells.hpp"

namespace gpulab::exercises {
namespace {

struct Suspect {
  bool fits;
  const char* cause;
  const char* advice;
};

// What the sizes that pass have in common.
class PassingSizes {
 public:
  PassingSizes(std::span<const TrialRun> runs, const ExerciseSpec& exercise, Dim3 tile)
      : runs_(runs), exercise_(exercise), tile_(tile) {}

  bool needs_whole_tiles() const {
    return passes_wherever([&](Dim3 e) {
      return e.x % tile_.x == 0 && e.y % tile_.y == 0 && (e.z == 1 || e.z % tile_.x == 0);
    });
  }

  bool needs_powers_of_two() const {
    return passes_wherever([](Dim3 e) { return std::has_single_bit<std::uint64_t>(e.count()); });
  }

  bool needs_squares() const {
    const auto is_square = [&](Dim3 e) {
      return e.x == e.y && (exercise_.extents.size() == 2 || e.z == e.x);
    };
    Index largest = 0;
    for (const TrialRun& run : runs_)
      largest = std::max(largest, is_square(extent(run)) ? extent(run).x : 0);
    // Or it may only be that no square was large enough.
    const auto fails_within = [&](const TrialRun& run) {
      return run.failed() && std::max(extent(run).x, extent(run).y) <= largest;
    };
    return exercise_.extents.size() > 1 && passes_wherever(is_square) &&
           std::ranges::any_of(runs_, fails_within);
  }

  // Every size passes, and only another value of a parameter fails.
  bool needs_usual_parameters() const {
    return std::ranges::all_of(runs_, [](const TrialRun& run) {
      return !run.failed() || run.problem.purpose == Purpose::other_values;
    });
  }

  bool needs_one_block() const {
    const auto is_one = [&](Dim3 e) { return e.x <= tile_.x && e.y <= tile_.y; };
    return passes_wherever(is_one) && std::ranges::all_of(runs_, [&](const TrialRun& run) {
             return is_one(extent(run)) || run.failed();
           });
  }

  bool needs_few_blocks() const {
    return runs_.size() > 1 && exercise_.extents.size() == 1 &&
           passes_wherever([&](Dim3 e) { return e.x <= std::max<Index>(4 * tile_.x, 4096); });
  }

  // As a loop does that is merely long.
  bool ends_only_when_small() const {
    const TrialRun& last = runs_.back();
    return extent(last).count() >= 1000 &&
           std::ranges::none_of(runs_.first(runs_.size() - 1), &TrialRun::failed);
  }

  // What a guard with <= lets through: one element, or one row.
  bool is_one_step(const TrialRun& run, Index elements) const {
    const Dim3 e = extent(run);
    return elements == 1 ||
           (exercise_.extents.size() > 1 &&
            std::ranges::count(std::array{e.x, e.y, e.z, e.x + 1, e.y + 1}, elements) > 0);
  }

  bool always_gives_the_same() const {
    const auto answer = [](const TrialRun& run) {
      const auto& cells = run.judgement.mismatches;
      return cells.empty() ? NAN : cells.front().actual;
    };
    return runs_.size() > 1 &&
           4 * std::ranges::count(runs_, answer(runs_.back()), answer) >= 3 * std::ssize(runs_);
  }

 private:
  Dim3 extent(const TrialRun& run) const {
    return extent_of(exercise_.extents, run.problem.params);
  }

  bool passes_wherever(const std::function<bool(Dim3)>& holds) const {
    Index passes = 0;
    for (const TrialRun& run : runs_) {
      if (!holds(extent(run))) continue;
      if (run.failed()) return false;
      ++passes;
    }
    return passes > 1;
  }

  std::span<const TrialRun> runs_;
  const ExerciseSpec& exercise_;
  Dim3 tile_;
};

// The more particular a sign, the earlier it stands.
std::vector<Suspect> suspects(const TrialRun& run, const WrongCells& cells,
                              const WrongCells& at_smallest, const PassingSizes& sizes) {
  std::vector<Finding> errors;
  std::ranges::copy_if(run.result.evidence.findings, std::back_inserter(errors),
                       [](const Finding& finding) { return finding.severity == Severity::error; });
  const auto found = [&](FindingKind kind) {
    return std::ranges::count(errors, kind, &Finding::kind) > 0;
  };
  const auto shows = [&](Clue clue) {
    return std::ranges::count(errors, clue, &Finding::clue) > 0;
  };
  const auto found_plain = [&](FindingKind kind) {
    return std::ranges::any_of(errors, [=](const Finding& finding) {
      return finding.kind == kind && finding.clue == Clue::none;
    });
  };
  const bool strays = found(FindingKind::out_of_bounds);
  const Index overrun = strays ? std::ranges::max(errors, {}, &Finding::overrun).overrun : 0;
  const bool is_constant = sizes.always_gives_the_same() && cells.are_all_alike();
  return {
      {run.judgement.culprit.is_read_only && !strays, "altered-input",
       "A kernel must not change its input. Work on a copy, in registers or in shared memory."},
      {run.relapse == Execution::Relapse::on_second_launch, "first-launch-only",
       "It is right once, and wrong when launched again. A __device__ variable keeps its value "
       "from one launch to the next."},
      {run.relapse == Execution::Relapse::in_another_order, "depends-on-order",
       "It is right only if blocks and warps run in the order of their index, and all at the same "
       "time. A GPU may start them in any order, and a block may not start until others have "
       "ended."},
      {shows(Clue::stack_overflow), "deep-recursion",
       "Check that the recursion always reaches its base case, or use a loop."},
      {shows(Clue::no_dynamic_shared), "no-shared-memory",
       "An extern __shared__ array has no size until the launch gives it one. Add shared=BYTES to "
       "the file's first line, or declare the array with a size."},
      {shows(Clue::unset_variable), "unset-variable",
       "A variable or a local array starts with no value. Give it one where you declare it, as in "
       "float sum = 0;."},
      {found(FindingKind::timeout) && sizes.ends_only_when_small(), "too-much-work",
       "It ends for small sizes, but the work of each thread grows with the size. Divide the "
       "elements among the threads, so that each thread processes only its own."},
      {found(FindingKind::timeout), "endless-loop",
       "Check that the loop's variable moves towards its limit. An unsigned variable is never "
       "below zero, "
       "and doubling zero gives zero."},
      {found(FindingKind::warp_mask), "wrong-mask",
       "Every thread in the mask must make the call, and a thread may use only values from those "
       "threads. Keep all threads of the warp running, and give the extra ones a neutral value, "
       "such as 0 for a sum."},
      {found(FindingKind::divergent_barrier) || found(FindingKind::deadlock), "barrier-in-branch",
       "All threads of a block must reach the same barrier. Put only the loads and stores inside "
       "the if, and keep __syncthreads() outside it."},
      {found(FindingKind::division_by_zero), "division-by-zero",
       "Calculate the divisor by hand for this size."},
      {found(FindingKind::misaligned), "misaligned",
       "The address of an access must be a multiple of its size: 16 bytes for a float4."},
      {sizes.needs_usual_parameters() && errors.empty(), "one-value-only",
       "It is right at every size, but not when a parameter has another value. Look for a number "
       "that is written into the code."},
      {sizes.needs_squares() && !cells.are_transposed(), "rows-for-columns",
       "It is right only for square matrices. Look for an index that uses the number of rows where "
       "it needs the number of columns."},
      {strays && sizes.needs_whole_tiles() && sizes.is_one_step(run, overrun), "guard-off-by-one",
       "The kernel goes exactly one element too far. In an array of n elements the last index is n "
       "- 1, so test with < and not <=."},
      {strays && sizes.needs_whole_tiles(), "missing-guard",
       "It is right when the size is a multiple of the tile. At other sizes the last block has "
       "extra threads, which must not access the arrays. Add a test such as if (i < n)."},
      {strays, "stray-index",
       "An index is outside its array. Calculate it by hand for the first and the last thread. In "
       "an array of n elements "
       "the last index is n - 1."},
      {shows(Clue::copy_in_flight), "missing-wait",
       "Wait for an asynchronous copy before its bytes are used, and then call __syncthreads()."},
      {shows(Clue::missing_fence), "missing-fence",
       "Other threads may see a flag before they see the data. A __threadfence() between "
       "the two writes keeps their order."},
      {shows(Clue::store_among_atomics), "set-in-kernel",
       "Another block may have added to the total already. __syncthreads() synchronises only one "
       "block, so the total must be set before the launch."},
      {shows(Clue::lost_update) || shows(Clue::narrow_scope), "missing-atomic",
       "Several threads update the same element at the same time. Give each thread its own "
       "element, or use an atomic operation such as atomicAdd."},
      {found_plain(FindingKind::shared_race), "missing-barrier",
       "Call __syncthreads() after threads write to shared memory and before other threads read "
       "it. Call it again before that memory is overwritten."},
      {cells.are_all_but_the_first_tile(), "one-block-only",
       "Only the first tile is right. Each block must use blockIdx to find its own tile, and must "
       "process all of it."},
      {shows(Clue::two_writers), "shared-target",
       "Several threads write different values to one element. Give each thread its own element, "
       "or combine the values with an atomic operation."},
      {found(FindingKind::global_race) || found(FindingKind::shared_race), "", ""},
      {run.returned_before_barrier && sizes.needs_whole_tiles() &&
           (cells.are_unwritten() || found(FindingKind::uninitialized_read)),
       "early-return",
       "Some threads return before the barrier, but other threads need their work. Remove the "
       "return, and put an if around each load and store."},
      {found(FindingKind::uninitialized_read), "uninitialised",
       "A thread reads an element that no thread has written. Either the index of the read is "
       "wrong, or a write is missing, for example where a tile extends past the end of the data."},
      {cells.are_unwritten() && cells.are_everything(), "nothing-written",
       "No thread wrote any of the output."},
      {cells.are_unwritten() && (cells.lie_in_partial_tiles() || cells.lie_on_the_border()),
       "edge-never-written",
       "Elements at an edge were not written. Calculate which thread should write the first "
       "element that is "
       "missing."},
      {cells.are_unwritten() && cells.repeat_in_each_tile(), "part-never-written",
       "In every tile, the same part is not written. Check that a block writes as many elements as "
       "tile= says in the file's first line."},
      {cells.are_unwritten(), "part-never-written",
       "No thread writes some of the elements. Calculate by hand which elements thread 0 of block "
       "1 writes."},
      {cells.are_past_the_list(), "past-the-list",
       "Only the elements that are kept may be written."},
      {cells.are_nan(), "not-a-number",
       "Look for a division by zero, the root of a negative number, or a variable that was never "
       "set."},
      {is_constant && cells.are_zero(), "stays-zero",
       "The answer is zero for every input. Either nothing is added to it, or a minimum was "
       "started from zero."},
      {is_constant, "constant", "The answer is the same for every input."},
      {cells.are_transposed(), "transposed",
       "The values are right, but rows and columns are swapped."},
      {cells.are_shifted_by_one(), "off-by-one",
       "Each element holds the value that belongs to its neighbour."},
      {cells.are_nearly_right() && at_smallest.are_nearly_right() && !cells.lie_on_the_border(),
       "rounding",
       "The values are close, but the error is too large for FP32 rounding. Look for a less "
       "precise type, or "
       "a constant with too few digits."},
      {sizes.needs_one_block(), "one-block-only",
       "It is right as long as there is one block. Look at how the blocks' results are combined."},
      {sizes.needs_few_blocks(), "few-blocks-only",
       "It is right until there are many blocks. One block may get more elements than it has "
       "threads."},
      {sizes.needs_powers_of_two(), "power-of-two-only",
       "It is right only when the size is a power of two. Halving an odd count loses an element."},
      {sizes.needs_whole_tiles() || cells.lie_in_partial_tiles(), "partial-tile",
       "It is right for whole tiles. In a partial tile, use every element that is inside the data, "
       "and ignore those that are outside."},
      {cells.lie_on_the_border(), "border",
       "Only the border is wrong. Check which value you use for elements outside the data."},
  };
}

}  // namespace

Diagnosis diagnose(std::span<const TrialRun> runs, const ExerciseSpec& exercise,
                   const Tiling& tiling) {
  const auto smallest = std::ranges::find_if(runs, &TrialRun::failed);
  const auto telling = std::ranges::find_if(runs, [](const TrialRun& run) {
    return run.failed() && run.problem.purpose == Purpose::telling;
  });
  const TrialRun& clearest = telling == runs.end() ? *smallest : *telling;
  const WrongCells cells(clearest, exercise, tiling.tile);

  const WrongCells at_smallest(*smallest, exercise, tiling.tile);
  Diagnosis diagnosis{.cells = at_smallest.first_few()};
  cells.draw(diagnosis);
  const auto all =
      suspects(clearest, cells, at_smallest, PassingSizes(runs, exercise, tiling.tile));
  if (const auto first = std::ranges::find_if(all, &Suspect::fits); first != all.end()) {
    diagnosis.cause = first->cause;
    diagnosis.advice = first->advice;
  }
  return diagnosis;
}

}  // namespace gpulab::exercises

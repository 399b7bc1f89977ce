// Running a learner's kernels on the lab's own inputs, against its own reference.
#pragma once

#include "exercises/submission.hpp"
#include "runner/workbench.hpp"

namespace gpulab::exercises {

// On the emulator, over all its problems. A failure is the result at the smallest size that fails,
// and a pass the result at the size for the goals, with them. It is skipped if the emulator cannot
// tell.
Result mark(const Submission& submission, Workbench& bench, RunOptions options);

// On the bench's own device, as one more row of the lab.
Result time(const Submission& submission, const Row& row, Workbench& bench,
            const RunOptions& options);

}  // namespace gpulab::exercises

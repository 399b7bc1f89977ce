// Marks a class's submissions, on all cores.
#pragma once

#include "cli/command.hpp"
#include "course/course.hpp"
#include "results/result.hpp"
#include "teaching/class_download.hpp"

namespace gpulab::cli {

struct Grading {
  std::vector<Result> results;  // In the order of the class, less those that were not reached.
  Index reused = 0;             // From an earlier run.
  bool is_finished = true;
};

Grading mark_class(const teaching::ClassDownload& download, const Arguments& arguments,
                   const std::shared_ptr<const Course>& course, bool has_sandbox);

}  // namespace gpulab::cli

// What `grade --feedback` writes.
#pragma once

#include "report/page.hpp"
#include "results/result.hpp"

namespace gpulab::report {

// What `check` would print, without the command that holds the teacher's seed.
std::string verdict_for_student(Result result);

// It names no other student.
Page student_page(const Result& result);

Page teacher_page(std::span<const Result> results, const std::vector<std::string>& notes);

}  // namespace gpulab::report

// What a lab report says, and in which order.
#pragma once

#include "course/course.hpp"
#include "report/page.hpp"
#include "results/document.hpp"

namespace gpulab::report {

// The course gives the labs their titles and questions.
Page compose(std::span<const Document> saved, const Course& course, const std::string& title,
             const std::string& author);

}  // namespace gpulab::report

// `gpulab check FOLDER`: a teacher's test of their own labs.
#pragma once

#include "cli/command.hpp"

namespace gpulab::cli {

Ending test_course(const Arguments& given, Context& context);

}  // namespace gpulab::cli

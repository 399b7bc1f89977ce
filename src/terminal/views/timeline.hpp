// The copies and kernels of a whole program, as the GPU does them.
#pragma once

#include "results/program_record.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

// A row for each line and kind of work, and the share that went on copies. Empty if there was none.
std::string render_timeline(const ProgramRecord& program, bool is_estimated,
                            const Terminal& terminal);

}  // namespace gpulab

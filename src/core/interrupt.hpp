// Ctrl-C as an exception, so that finished work is still printed and saved.
#pragma once

namespace gpulab {

// From now on Ctrl-C, a kill and a closed pipe end the process only by way of
// throw_if_interrupted().
void catch_interrupts();

void throw_if_interrupted();

// Whether it was more than Ctrl-C, so that even the shell must end.
bool is_asked_to_end();

}  // namespace gpulab

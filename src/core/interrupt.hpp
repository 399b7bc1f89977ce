// Ctrl-C as an exception, so that finished work is still printed and saved.
#pragma once

namespace gpulab {

// From now on SIGINT and SIGTERM end the process only by way of throw_if_interrupted().
void catch_interrupts();

void throw_if_interrupted();

// Whether a SIGTERM has come, which even the shell must not outlive.
bool is_asked_to_end();

}  // namespace gpulab

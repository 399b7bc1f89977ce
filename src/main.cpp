#include "cli/app.hpp"

int main(int argc, char** argv) {
  return gpulab::cli::exit_code_of(gpulab::cli::main({argv + 1, argv + argc}));
}

#include "cli/app.hpp"

int main(int argc, char** argv) {
  return static_cast<int>(gpulab::cli::main({argv + 1, argv + argc}));
}

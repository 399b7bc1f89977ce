// What the compiler makes of a source file.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "core/source_text.hpp"
#include "ptx/syntax.hpp"

namespace gpulab {

// What a kernel takes from a multiprocessor, as ptxas reports it.
struct Resources {
  int registers = 0;
  Index shared_bytes = 0;
  Index stack_bytes = 0;
  Index spill_bytes = 0;   // That its code stores.
  Index refill_bytes = 0;  // That it loads again.
};

struct Program {
  std::string arch;
  std::string main_file;
  bool is_on_disk = false;  // As a user's is, and a course's need not be.
  // Each file that the author wrote.
  Sources sources;
  // Their names, by the ending of the path that the compiler recorded.
  std::map<std::string, std::string> shown_names;
  // Its `files` hold only those of `sources`.
  ptx::Module module;
  std::string cubin;
  std::string warnings;                        // As the compiler wrote them.
  std::map<std::string, Resources> resources;  // By symbol.
  // The text of each kernel's parameters, by symbol. Only for a user's file.
  std::map<std::string, std::vector<std::string>> declarations;

  // Empty unless the file is one of `sources`.
  std::string shown_name(std::string_view path) const;
};

// Completes `program`, whose sources, module and cubin are set.
std::shared_ptr<const Program> finish_program(Program program, std::string_view ptxas_log);

// Lets the module be had unoptimised too. `compile` gives that PTX, and is called at most once, and
// only if it is needed. The program's shown_names must be set.
void offer_unoptimised(Program& program, std::function<std::vector<std::string>()> compile);

// It keeps the whole program alive.
inline std::shared_ptr<const ptx::Module> module_of(const std::shared_ptr<const Program>& program) {
  return {program, &program->module};
}

struct Kernel {
  std::shared_ptr<const Program> program;
  std::string name;    // As in the source: transpose_tiled<32, true>
  std::string symbol;  // As in the PTX.

  // Then the program holds only its source, which the device itself compiles.
  bool is_opencl() const { return program->cubin.empty(); }

  const ptx::Function& function() const { return *program->module.find(symbol); }
  const Resources& resources() const { return program->resources.at(symbol); }
};

}  // namespace gpulab

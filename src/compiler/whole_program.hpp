// Builds a user's program, host code and all.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "os/files.hpp"
#include "os/sandbox.hpp"

namespace gpulab {

struct BuildRequest {
  std::vector<std::string> files;  // Sources, or one program that is built already.
  std::vector<std::string> include_folders, definitions, libraries, nvcc_flags;
  int capability = 0;
  // The bytes of a library to link in place of CUDA's runtime and cuBLAS. Kernels then stay PTX.
  std::string_view stand_in;
  std::optional<Sandbox> sandbox;  // For the compiler.
};

class WholeProgram {
 public:
  // Throws a CompileError, or a MachineError if the program calls a library that cannot be linked.
  // A build is kept on disk until a source, a header or a flag changes.
  explicit WholeProgram(const BuildRequest& request);

  const std::filesystem::path& executable() const { return executable_; }
  // From how the compiler knew a file or a folder to how the user does.
  const std::map<std::string, std::string>& aliases() const { return aliases_; }
  // Whether the program may quote this file: in a sandbox, only what the compiler could see.
  bool may_quote(const std::string& file) const;
  // The compiler's warnings.
  const std::string& log() const { return log_; }

  // The PTX of each CUDA source, built without optimisation.
  std::vector<std::string> unoptimised_ptx() const;

 private:
  BuildRequest request_;
  TemporaryFolder folder_;
  std::filesystem::path executable_;
  std::map<std::string, std::string> aliases_;
  std::string log_;
};

bool is_source_file(const std::filesystem::path& file);

}  // namespace gpulab

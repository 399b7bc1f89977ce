// From the paths and addresses in a built program to the lines that its user wrote.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>

#include "compiler/whole_program.hpp"
#include "core/source_text.hpp"
#include "os/process.hpp"
#include "ptx/syntax.hpp"

namespace gpulab {

// nvcc hands file names to a shell. So it is given copies of the sources, in a folder of this name,
// beside links to the user's folders, and never sees a name that the user chose.
inline constexpr std::string_view build_folder_name = "gpulab_build";

class SourceMap {
 public:
  explicit SourceMap(const WholeProgram& program) : program_(program) {}

  const WholeProgram& program() const { return program_; }

  // Empty unless it is one of the user's own files.
  std::string name_of(const std::string& path);
  // The innermost line of the user's among these return addresses, which end at a zero.
  ptx::SourceLine line_of(std::span<const std::uint64_t> frames);
  // Of every file that has been named.
  const Sources& sources() const { return sources_; }
  // Empty if it is not known.
  std::string_view text_at(const ptx::SourceLine& where) const;

 private:
  ptx::SourceLine look_up(std::uint64_t address);

  const WholeProgram& program_;
  std::unique_ptr<Process> addr2line_;
  std::map<std::uint64_t, ptx::SourceLine> lines_;
  Sources sources_;
};

std::string with_aliases_resolved(std::string text,
                                  const std::map<std::string, std::string>& aliases);

}  // namespace gpulab

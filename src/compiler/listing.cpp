#include "compiler/listing.hpp"

#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace gpulab {
namespace {

std::string disassemble(const std::string& cubin) {
  const auto nvdisasm = toolkit::find_nvdisasm();
  if (!nvdisasm) {
    throw MachineError("machine code needs nvdisasm, which was not found; {}",
                       toolkit::how_to_install);
  }
  const TemporaryFolder folder;
  write_file(folder.path() / "kernel.cubin", cubin);
  const ToolRun run = run_tool(
      {*nvdisasm, "--print-code", "--print-line-info-inline", "kernel.cubin"}, folder.path());
  if (!run.succeeded) throw MachineError("nvdisasm failed: {}", trim(run.output));
  return run.output;
}

// Reads: //## File "a.cu", line 12. Empty unless the file is one of the author's.
ptx::SourceLine read_source_comment(std::string_view comment, const Program& program) {
  const auto parts = split(comment, '"');
  const std::string file = parts.size() >= 3 ? program.shown_name(parts[1]) : "";
  if (file.empty()) return {};
  return {file, std::stoi(parts[2].substr(std::string_view(", line ").size()))};
}

}  // namespace

void append(Listing& listing, const ptx::SourceLine& source, std::string code, Index offset) {
  if (listing.empty() || (listing.back().source != source && source.line != 0)) {
    listing.push_back({source, offset});
  }
  listing.back().code.push_back(std::move(code));
}

Listing ptx_listing(const Kernel& kernel) {
  const ptx::Function& function = kernel.function();
  Listing listing;
  for (std::size_t i = 0; i < function.instructions.size(); ++i) {
    const auto source = kernel.program->module.source_line(function.instructions[i].location);
    for (const ptx::Label& label : function.labels) {
      if (label.instruction == i) append(listing, source, label.name + ":");
    }
    append(listing, source, function.instructions[i].text);
  }
  return listing;
}

Listing sass_listing(const Kernel& kernel) {
  Listing listing;
  ptx::SourceLine source;
  Index offset = 0;
  bool in_kernel = false;
  bool source_is_fresh = false;  // A run of comments names the innermost line first.

  for (const std::string& padded : lines_of(disassemble(kernel.program->cubin))) {
    const std::string_view line = trim(padded);
    if (line.starts_with(".text.")) in_kernel = line == ".text." + kernel.symbol + ":";
    if (!in_kernel) continue;

    if (line.starts_with("//## File") && !source_is_fresh) {
      source = read_source_comment(line, *kernel.program);
      source_is_fresh = source.line != 0;
    } else if (line.starts_with(".L_") && line.ends_with(':')) {
      append(listing, source, std::string(line), offset);
    } else if (line.starts_with("/*") && line.ends_with(';')) {
      const auto start = line.find("*/") + 2;
      const std::string_view code = trim(line.substr(start, line.size() - 1 - start));
      if (code != "NOP") append(listing, source, std::string(code), offset);
      constexpr Index instruction_bytes = 16;
      offset += instruction_bytes;
      source_is_fresh = false;
    }
  }
  return listing;
}

}  // namespace gpulab

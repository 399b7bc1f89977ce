#include "compiler/program.hpp"

#include <charconv>

#include "compiler/background.hpp"
#include "core/text.hpp"
#include "ptx/linker.hpp"
#include "ptx/parser.hpp"

namespace gpulab {
namespace {

// Reads the 24 of "Used 24 registers", if the line has that unit.
template <class Number>
void read_amount(std::string_view line, std::string_view unit, Number& amount) {
  const auto end = line.find(unit);
  if (end == std::string_view::npos) return;
  std::from_chars(line.data() + line.rfind(' ', end - 1) + 1, line.data() + end, amount);
}

void keep_shown_files(ptx::Module& module, const Program& program) {
  for (auto& [id, path] : module.files) path = program.shown_name(path);
  std::erase_if(module.files, [](const auto& file) { return file.second.empty(); });
}

std::map<std::string, Resources> read_resources(std::string_view log) {
  constexpr std::string_view heading = "Function properties for ";
  std::map<std::string, Resources> by_symbol;
  Resources* current = nullptr;
  for (const std::string& line : lines_of(log)) {
    if (const auto at = line.find(heading); at != std::string::npos) {
      current = &by_symbol[line.substr(at + heading.size())];
    } else if (current != nullptr && (line.starts_with("ptxas") || line.ends_with("loads"))) {
      read_amount(line, " registers", current->registers);
      read_amount(line, " bytes smem", current->shared_bytes);
      read_amount(line, " bytes stack frame", current->stack_bytes);
      read_amount(line, " bytes spill stores", current->spill_bytes);
      read_amount(line, " bytes spill loads", current->refill_bytes);
    }
  }
  return by_symbol;
}

}  // namespace

std::string Program::shown_name(std::string_view path) const {
  for (const auto& [ending, shown] : shown_names) {
    if (path.ends_with(ending)) return shown;
  }
  return "";
}

void offer_unoptimised(Program& program, std::function<std::vector<std::string>()> compile) {
  program.module.unoptimised = [compile = std::move(compile),
                                names = Program{.shown_names = program.shown_names},
                                module = std::shared_ptr<const ptx::Module>()]() mutable {
    if (module) return module;
    std::vector<ptx::Module> parts;
    for (const std::string& text : compile()) parts.push_back(ptx::parse(text));
    ptx::Module whole = ptx::link(std::move(parts));
    keep_shown_files(whole, names);
    return module = std::make_shared<const ptx::Module>(std::move(whole));
  };
}

std::shared_ptr<const Program> finish_program(Program program, std::string_view ptxas_log) {
  program.resources = read_resources(ptxas_log);
  keep_shown_files(program.module, program);
  add_background(program);
  return std::make_shared<const Program>(std::move(program));
}

}  // namespace gpulab

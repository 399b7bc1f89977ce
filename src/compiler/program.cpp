#include "compiler/program.hpp"

#include <charconv>

#include "core/text.hpp"

namespace gpulab {
namespace {

// Reads the 24 of "Used 24 registers", if the line has that unit.
template <class Number>
void read_amount(std::string_view line, std::string_view unit, Number& amount) {
  const auto end = line.find(unit);
  if (end == std::string_view::npos) return;
  std::from_chars(line.data() + line.rfind(' ', end - 1) + 1, line.data() + end, amount);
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

std::shared_ptr<const Program> finish_program(Program program, std::string_view ptxas_log) {
  program.resources = read_resources(ptxas_log);

  auto& files = program.module.files;
  for (auto& [id, path] : files) path = program.shown_name(path);
  std::erase_if(files, [](const auto& file) { return file.second.empty(); });
  return std::make_shared<const Program>(std::move(program));
}

}  // namespace gpulab

#include "ptx/linker.hpp"

#include <algorithm>
#include <set>

namespace gpulab::ptx {
namespace {

using Renaming = std::map<std::string, std::string>;

void rename(std::vector<Operand>& operands, const Renaming& names) {
  for (Operand& operand : operands) {
    if (const auto found = names.find(operand.name); found != names.end())
      operand.name = found->second;
    rename(operand.parts, names);
  }
}

// Each module numbers its own files, locations and string literals.
void append(Module& whole, Module part, std::set<std::string>& defined) {
  whole.capability = std::max(whole.capability, part.capability);
  const int files = whole.files.empty() ? 0 : whole.files.rbegin()->first;
  const auto locations = static_cast<LocationId>(whole.locations.size());
  const auto moved = [=](LocationId id) { return id == 0 ? 0 : id + locations; };
  for (const auto& [id, path] : part.files) whole.files[id + files] = path;
  for (const Location& at : part.locations)
    whole.locations.push_back({at.file + files, at.line, moved(at.inlined_at)});

  Renaming names;
  for (Variable& variable : part.variables) {
    if (variable.is_extern || defined.insert(variable.name).second) continue;
    std::string& own = names[variable.name];
    variable.name = own = variable.name + "$" + std::to_string(locations);
  }
  for (Variable& variable : part.variables) {
    rename(variable.initialiser, names);
    whole.variables.push_back(std::move(variable));
  }
  for (Function& function : part.functions) {
    for (Instruction& instruction : function.instructions) {
      instruction.location = moved(instruction.location);
      rename(instruction.operands, names);
    }
    whole.functions.push_back(std::move(function));
  }
}

}  // namespace

Module link(std::vector<Module> modules) {
  Module whole;
  std::set<std::string> defined;
  for (Module& part : modules) append(whole, std::move(part), defined);
  std::erase_if(whole.variables, [&](const Variable& variable) {
    return variable.is_extern && defined.contains(variable.name);
  });
  return whole;
}

}  // namespace gpulab::ptx

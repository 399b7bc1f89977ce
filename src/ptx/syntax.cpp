#include "ptx/syntax.hpp"

namespace gpulab::ptx {

const Function* Module::find(std::string_view name) const {
  const Function* found = nullptr;
  for (const Function& function : functions) {
    if (function.name == name && (found == nullptr || function.has_body)) found = &function;
  }
  return found;
}

SourceLine Module::outermost_line(LocationId id) const {
  while (locations[id].inlined_at != 0) id = locations[id].inlined_at;
  return source_line(id);
}

SourceLine Module::source_line(LocationId id) const {
  for (; id != 0; id = locations[id].inlined_at) {
    const auto file = files.find(locations[id].file);
    if (file != files.end()) return {file->second, locations[id].line};
  }
  return {};
}

}  // namespace gpulab::ptx

#include "core/embedded.hpp"

#include "core/error.hpp"

namespace gpulab {

const std::string& text_of(const Files& files, std::string_view path) {
  const auto found = files.find(path);
  if (found == files.end()) throw UsageError("the course has no file {}", path);
  return found->second;
}

Files files_under(const Files& files, std::string_view folder) {
  Files inside;
  for (const auto& [path, text] : files) {
    if (path.starts_with(folder)) inside[path.substr(folder.size())] = text;
  }
  return inside;
}

}  // namespace gpulab

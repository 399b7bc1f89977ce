#include "core/embedded.hpp"

#include "core/error.hpp"

namespace gpulab {

std::string_view embedded_file(std::string_view path) {
  const auto found = embedded_files().find(path);
  if (found == embedded_files().end()) {
    throw std::logic_error(fmt::format("{} was not built into gpulab", path));
  }
  return found->second;
}

}  // namespace gpulab

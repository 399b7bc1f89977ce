#include "os/user_folders.hpp"

#include <cstdlib>

namespace gpulab {

std::filesystem::path state_folder() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  const auto chosen = variable("XDG_STATE_HOME");
  return (chosen.is_absolute() ? chosen : variable("HOME") / ".local/state") / "gpulab";
}

}  // namespace gpulab

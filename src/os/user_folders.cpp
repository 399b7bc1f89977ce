#include "os/user_folders.hpp"

#include <cstdlib>

namespace gpulab {
namespace {

std::filesystem::path path_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
  const auto chosen = path_in(variable);
  return (chosen.is_absolute() ? chosen : path_in("HOME") / under_home) / "gpulab";
}

}  // namespace

std::filesystem::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

std::filesystem::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

}  // namespace gpulab

#include "os/sandbox.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "os/files.hpp"

namespace gpulab {

bool Sandbox::shows(const std::filesystem::path& file) const {
  return std::ranges::any_of(readable,
                             [&](const std::string& each) { return is_within(file, each); });
}

std::vector<std::string> sandboxed(const std::vector<std::string>& command, const Sandbox& sandbox,
                                   const std::filesystem::path& folder,
                                   const std::map<std::string, std::string>& environment) {
  const std::string disk_bytes = std::to_string(64 << 20);
  std::vector<std::string> words{"bwrap",         "--unshare-all", "--die-with-parent",
                                 "--new-session", "--cap-drop",    "ALL",
                                 "--clearenv"};
  const auto add = [&](const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  add({"--proc", "/proc", "--dev", "/dev", "--size", disk_bytes, "--tmpfs", "/tmp"});
  for (const char* system :
       {"/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"})
    add({"--ro-bind-try", system, system});
  for (const std::string& each : sandbox.readable) {
    const std::string path = std::filesystem::absolute(each).lexically_normal();
    add({"--ro-bind-try", path, path});
  }
  if (!folder.empty()) add({"--bind", folder, folder});
  add({"--remount-ro", "/dev", "--remount-ro", "/", "--chdir", folder.empty() ? "/tmp" : folder});

  const char* const path = std::getenv("PATH");
  add({"--setenv", "PATH", path == nullptr ? "/usr/bin" : path, "--setenv", "TMPDIR", "."});
  if (sandbox.is_limited) {
    add({"prlimit", "--core=0", "--nproc=256", "--data=" + std::to_string(Sandbox::memory_bytes),
         "--fsize=" + disk_bytes});
  }
  // Last, so that an LD_PRELOAD reaches the command alone.
  if (!environment.empty()) add({"env"});
  for (const auto& [name, value] : environment) words.push_back(fmt::format("{}={}", name, value));
  add(command);
  return words;
}

}  // namespace gpulab

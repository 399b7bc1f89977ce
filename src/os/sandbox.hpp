// Runs a command under bubblewrap: with no network, and no files but the system's and its own.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gpulab {

struct Sandbox {
  std::vector<std::string> readable;  // Files and folders, besides the system's.
  bool is_limited = false;  // In the memory of each process, their number and the size of a file.

  static constexpr std::int64_t memory_bytes = std::int64_t{2} << 30;

  bool shows(const std::filesystem::path& file) const;
};

// What to start in place of `command`. It runs in `folder`, which it can change. With no folder, it
// gets a small, empty one.
std::vector<std::string> sandboxed(const std::vector<std::string>& command, const Sandbox& sandbox,
                                   const std::filesystem::path& folder,
                                   const std::map<std::string, std::string>& environment = {});

}  // namespace gpulab

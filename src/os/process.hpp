// Other programs, started without a shell.
#pragma once

#include <sys/types.h>

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "os/descriptor.hpp"

namespace gpulab {

// A running program, joined to this one by a socket. It ends, with its children, when its owner
// is destroyed.
class Process {
 public:
  struct Options {
    // Which of the program's descriptors are the socket.
    std::vector<int> connected;
    // Its working folder, and its place for temporary files; ours if empty.
    std::filesystem::path folder, temporary_folder;
    // No limit if zero.
    std::size_t max_memory_bytes = 0;
  };

  Process(std::vector<std::string> command, const Options& options);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  const Descriptor& socket() const { return socket_; }

  // Waits for the end, and says how it came: empty for success.
  std::string wait();

 private:
  Descriptor socket_;
  pid_t id_ = 0;
};

struct ToolRun {
  bool succeeded;
  std::string output;
};

// Runs a compiler or the like in `folder`, under limits on time and memory.
ToolRun run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder);

}  // namespace gpulab

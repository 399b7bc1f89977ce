// Other programs, started without a shell.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/descriptor.hpp"
#include "os/sandbox.hpp"

namespace gpulab {

// Exactly one of the two is set.
struct Exit {
  std::optional<int> code, signal;
};

// "exit status 2", or the signal's name.
std::string to_string(const Exit& exit);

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
    std::map<std::string, std::string> environment;  // On top of ours.
    std::map<int, int> descriptors;  // For each of these of the program's, one of ours.
    // A program that reads the terminal must stay in our process group.
    bool reads_terminal = false;
    std::string shown_name;  // Its argv[0], if that is not to be its path.
    std::optional<Sandbox> sandbox;
  };

  Process(std::vector<std::string> command, const Options& options);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  const Descriptor& socket() const { return socket_; }

  // Waits for the end.
  Exit wait();
  bool has_ended() const;

 private:
  Descriptor socket_;
  pid_t id_ = 0;
  pid_t group_ = 0;  // Zero if it shares ours.
};

struct ToolRun {
  bool succeeded;
  std::string output;
};

// Runs a compiler or the like in `folder`, under limits on time and memory.
ToolRun run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder,
                 const std::optional<Sandbox>& sandbox = std::nullopt,
                 std::chrono::seconds time_limit = std::chrono::seconds(60));

}  // namespace gpulab

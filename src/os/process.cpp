#include "os/process.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "core/error.hpp"
#include "os/interrupt.hpp"

namespace gpulab {
namespace {

[[noreturn]] void become(const std::vector<char*>& arguments, const Descriptor& socket,
                         const Process::Options& options) {
  setpgid(0, 0);  // Ctrl-C reaches us alone, and one kill reaches all of the program's children.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int target : options.connected) dup2(dup(socket.number()), target);
  if (options.max_memory_bytes > 0) {
    const rlimit limit{options.max_memory_bytes, options.max_memory_bytes};
    setrlimit(RLIMIT_AS, &limit);
  }
  if (!options.folder.empty() && chdir(options.folder.c_str()) != 0) _exit(EXIT_FAILURE);
  if (!options.temporary_folder.empty()) setenv("TMPDIR", options.temporary_folder.c_str(), 1);
  execv(arguments[0], arguments.data());
  std::perror(arguments[0]);
  _exit(EXIT_FAILURE);
}

}  // namespace

Process::Process(std::vector<std::string> command, const Options& options) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

  std::array<int, 2> ends{-1, -1};
  const bool joined = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  id_ = joined ? fork() : -1;
  if (id_ < 0) throw MachineError("cannot start {}: {}", command[0], std::strerror(errno));
  if (id_ == 0) become(arguments, far_end, options);
  setpgid(id_, id_);  // Also here, in case we kill it before it has run.
}

Process::~Process() {
  if (id_ == 0) return;
  kill(-id_, SIGKILL);
  wait();
}

std::string Process::wait() {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
  id_ = 0;
  if (WIFSIGNALED(status)) return strsignal(WTERMSIG(status));
  return WEXITSTATUS(status) == 0 ? "" : "exit status " + std::to_string(WEXITSTATUS(status));
}

ToolRun run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder) {
  constexpr std::chrono::seconds time_limit{60};
  constexpr std::size_t memory_limit = std::size_t{4} << 30;
  constexpr std::size_t output_limit = std::size_t{64} << 20;

  Process tool(command, {.connected = {STDOUT_FILENO, STDERR_FILENO},
                         .folder = folder,
                         .temporary_folder = ".",
                         .max_memory_bytes = memory_limit});
  const auto deadline = std::chrono::steady_clock::now() + time_limit;
  std::string output;
  while (!tool.socket().wait_for_input(100) || tool.socket().read_some(output)) {
    throw_if_interrupted();
    if (std::chrono::steady_clock::now() > deadline || output.size() > output_limit) {
      return {false, fmt::format("{} was stopped: it ran for {} s or printed without end",
                                 command[0], time_limit.count())};
    }
  }
  return {tool.wait().empty(), output};
}

}  // namespace gpulab

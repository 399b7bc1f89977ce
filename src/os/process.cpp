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

[[noreturn]] void become(const std::string& path, const std::vector<char*>& arguments,
                         const Descriptor& socket, const Process::Options& options) {
  // Ctrl-C reaches us alone, and one kill reaches all of the program's children.
  if (!options.reads_terminal) setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const int target : options.connected) dup2(dup(socket.number()), target);
  if (options.max_memory_bytes > 0) {
    const rlimit limit{options.max_memory_bytes, options.max_memory_bytes};
    setrlimit(RLIMIT_AS, &limit);
  }
  if (!options.folder.empty() && chdir(options.folder.c_str()) != 0) _exit(EXIT_FAILURE);
  if (!options.temporary_folder.empty()) setenv("TMPDIR", options.temporary_folder.c_str(), 1);
  for (const auto& [name, value] : options.environment) {
    if (!options.sandbox) setenv(name.c_str(), value.c_str(), 1);
  }
  for (const auto& [target, source] : options.descriptors) dup2(source, target);
  std::signal(SIGXFSZ, SIG_DFL);
  execvp(path.c_str(), arguments.data());
  std::perror(path.c_str());
  _exit(EXIT_FAILURE);
}

}  // namespace

Process::Process(std::vector<std::string> command, const Options& options) {
  if (options.sandbox)
    command = sandboxed(command, *options.sandbox, options.folder, options.environment);
  const std::string path = command[0];
  if (!options.shown_name.empty()) command[0] = options.shown_name;
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();

  std::array<int, 2> ends{-1, -1};
  const bool joined = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);
  id_ = joined ? fork() : -1;
  if (id_ < 0) throw MachineError("cannot start {}: {}", command[0], std::strerror(errno));
  if (id_ == 0) become(path, arguments, far_end, options);
  if (options.reads_terminal) return;
  group_ = id_;
  setpgid(id_, id_);  // Also here, in case we kill it before it has run.
}

Process::~Process() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  wait();
}

Exit Process::wait() {
  // Until it is reaped, its number cannot be given to another group.
  siginfo_t end{};
  TEMP_FAILURE_RETRY(waitid(P_PID, id_, &end, WEXITED | WNOWAIT));
  if (group_ != 0) kill(-group_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(id_, nullptr, 0));
  id_ = 0;
  return end.si_code == CLD_EXITED ? Exit{.code = end.si_status} : Exit{.signal = end.si_status};
}

bool Process::has_ended() const {
  siginfo_t end{};
  return waitid(P_PID, id_, &end, WEXITED | WNOWAIT | WNOHANG) != 0 || end.si_pid != 0;
}

std::string to_string(const Exit& exit) {
  return exit.signal ? strsignal(*exit.signal)
                     : fmt::format("exit status {}", exit.code.value_or(0));
}

ToolRun run_tool(const std::vector<std::string>& command, const std::filesystem::path& folder,
                 const std::optional<Sandbox>& sandbox, std::chrono::seconds time_limit) {
  constexpr std::size_t memory_limit = std::size_t{4} << 30;
  constexpr std::size_t output_limit = std::size_t{64} << 20;

  Process tool(command, {.connected = {STDOUT_FILENO, STDERR_FILENO},
                         .folder = folder,
                         .temporary_folder = ".",
                         .max_memory_bytes = memory_limit,
                         .sandbox = sandbox});
  const auto deadline = std::chrono::steady_clock::now() + time_limit;
  std::string output;
  while (!tool.socket().wait_for_input(100) || tool.socket().read_some(output)) {
    throw_if_interrupted();
    if (std::chrono::steady_clock::now() > deadline || output.size() > output_limit) {
      return {false, fmt::format("{} was stopped: it ran for {} s or printed without end",
                                 command[0], time_limit.count())};
    }
  }
  return {tool.wait().code == 0, output};
}

}  // namespace gpulab

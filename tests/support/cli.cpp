#include "support/cli.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "os/files.hpp"

namespace gpulab::test {

std::filesystem::path executable() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "gpulab";
}

CommandRun shell(const std::string& line) {
  const TemporaryFolder folder;
  const auto out = folder.path() / "out";
  const auto err = folder.path() / "err";
  // NOLINTBEGIN(bugprone-command-processor): these tests are lines of the shell.
  const int status =
      std::system(fmt::format("PATH='{}':$PATH; export XDG_STATE_HOME='{}'; {{ {}\n}} >'{}' 2>'{}'",
                              executable().parent_path().string(), folder.path().string(), line,
                              out.string(), err.string())
                      .c_str());
  // NOLINTEND(bugprone-command-processor)
  return {WEXITSTATUS(status), read_file(out), read_file(err)};
}

bool has_gpu() {
  static const bool found = run("devices").out.find("cuda:0") != std::string::npos;
  return found;
}

}  // namespace gpulab::test

// gpulab on a real pseudo-terminal of 80 columns.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "os/descriptor.hpp"

namespace gpulab::test {

class PseudoTerminal {
 public:
  // `home` is also its working folder.
  PseudoTerminal(const std::filesystem::path& home, std::vector<std::string> arguments,
                 const char* pager = "cat");
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;
  ~PseudoTerminal();

  void type(std::string_view keys) const { master_.write_all(keys); }
  void send(int signal) const;

  // All that it prints from the end of the last wait to the end of `text`. Throws if that never
  // comes.
  std::string wait_for(const std::string& text);

  // The same, and then until the line editor is ready for keys.
  std::string wait_for_prompt(const std::string& prompt);

  int exit_code();

 private:
  Descriptor master_;
  pid_t id_ = 0;
  std::string unread_;
};

}  // namespace gpulab::test

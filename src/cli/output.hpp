// Where a command's answer goes: to the terminal, to --json and to --csv.
#pragma once

#include <fmt/format.h>
#include "cli/command.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab::cli {

Option json_option();
Option csv_option();

// All text for people leaves through here, where a user's control characters are escaped.
void print_to(std::FILE* stream, std::string_view text);

template <class... Args>
void say(fmt::format_string<Args...> format, Args&&... arguments) {
  print_to(stdout, fmt::format(format, std::forward<Args>(arguments)...));
}

// To standard error, for what is not the command's answer.
template <class... Args>
void say_aside(fmt::format_string<Args...> format, Args&&... arguments) {
  print_to(stderr, fmt::format(format, std::forward<Args>(arguments)...));
}

// If `work` throws, this says why, and gives the ending that goes with it.
Ending reporting_errors(const std::function<Ending()>& work);

// Throws if some of standard output was lost, unless its reader has simply left, as `head` does.
void require_all_printed();

// Refuses to replace a file or a link of that name, unless --force was given.
void require_new(const std::string& file, const Arguments& arguments);

class Output {
 public:
  // Refuses at once a file that could not be written later.
  explicit Output(const Arguments& arguments);

  const Terminal& terminal() const { return terminal_; }

  bool takes_standard_output() const;
  // Says nothing while standard output carries JSON or CSV.
  void print(std::string_view text) const;

  // They do nothing unless that format was asked for.
  void save_json(std::string_view json) const;
  void save_csv(std::string_view csv) const;

 private:
  Terminal terminal_ = Terminal::of(stdout);
  std::optional<std::string> json_, csv_;
};

}  // namespace gpulab::cli

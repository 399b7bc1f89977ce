// A command declares its options as data; parser.cpp alone knows how they are parsed.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/ending.hpp"

namespace gpulab::cli {

struct Context;

enum class Takes { nothing, value, optional_value, many_values };

struct Option {
  std::string name;  // "--seed", or "LAB" for a positional argument.
  std::string value_name;
  std::string help;
  Takes takes = Takes::value;
  bool required = false;
  std::string short_name;
};

struct Arguments {
  std::string command_line;
  std::map<std::string, std::vector<std::string>> options;  // Those that were given, by name.
  std::map<std::string, std::string> lab_params;
  std::vector<std::string> programs_own;  // Those after --.

  bool has(const std::string& name) const { return options.contains(name); }

  std::vector<std::string> values(const std::string& name) const {
    return has(name) ? options.at(name) : std::vector<std::string>{};
  }

  // If an option is given twice, the later value counts.
  std::string value(const std::string& name, const std::string& otherwise = "") const {
    return has(name) ? options.at(name).back() : otherwise;
  }
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  bool takes_lab_params = false;
  std::vector<std::string> other_params;  // Taken like a lab's, whatever the course.
  std::function<Ending(const Arguments&, Context&)> run;

  bool takes_lab() const { return !options.empty() && options.front().name == "LAB"; }
};

// In the order of the help.
std::vector<Command> all_commands();

// Every command takes --labs.
std::vector<Option> with_labs_option(std::vector<Option> own);

Command shell_command();
Command next_command();
Command progress_command();
Command list_command();
Command explain_command();
Command run_command();
Command profile_command();
Command asm_command();
Command launch_command();
Command exec_command();
Command start_command();
Command check_command();
Command new_command();
Command pack_command();
Command grade_command();
Command report_command();
Command compare_command();
Command quiz_command();
Command occupancy_command();
Command devices_command();
Command doctor_command();

}  // namespace gpulab::cli

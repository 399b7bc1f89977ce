#include "cli/parser.hpp"

#include <CLI/CLI.hpp>

#include "cli/lab_help.hpp"
#include "core/build_info.hpp"
#include "core/text.hpp"

namespace gpulab::cli {
namespace {

// By name. One that is a toggle in one lab is a toggle in all.
std::map<std::string, ParamType> lab_params() {
  std::map<std::string, ParamType> types;
  for (const LabSpec& lab : built_in_catalogue().labs) {
    for (const ParamSpec& param : lab.params) types[param.name] = param.type;
  }
  return types;
}

// So that the recorded command can be pasted back into a shell.
std::string shell_line(const std::vector<std::string>& words) {
  std::string line = "gpulab";
  for (const std::string& word : words) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](unsigned char c) {
      return std::isalnum(c) != 0 || std::string_view("-_=+.,:/^@").find(c) != std::string::npos;
    });
    line += plain ? " " + word : " '" + replace_all(word, "'", "'\\''") + "'";
  }
  return line;
}

void add_option(CLI::App& app, const Option& option) {
  CLI::Option* added = option.takes == Takes::nothing
                           ? app.add_flag(option.name)
                           : app.add_option(option.name)->type_name(option.value_name);
  added->description(option.help)->required(option.required);
  if (option.takes == Takes::optional_value) added->expected(0, 1);
  if (option.takes == Takes::many_values) added->expected(1, -1)->allow_extra_args();
  if (option.name.starts_with('-')) added->take_all();
}

void add_command(CLI::App& app, const Command& command, const std::vector<std::string>& words) {
  CLI::App& added = *app.add_subcommand(command.name, command.summary);
  for (const Option& option : command.options) add_option(added, option);
  if (!command.takes_lab_params) return;

  // Every lab's flags are accepted here, so that the lab itself can say which ones it takes.
  for (const auto& [name, type] : lab_params()) {
    const std::string flag = "--" + name;
    (type == ParamType::toggle ? added.add_flag(flag)->disable_flag_override()
                               : added.add_option(flag))
        ->group("")
        ->take_all();
  }
  added.footer("A lab's parameters are flags too; name the lab with --help to see them.");
  for (const LabSpec& lab : built_in_catalogue().labs) {
    if (std::ranges::count(words, lab.id, lowercase) > 0) {
      added.footer(render_params(lab, Terminal::of(stdout)));
    }
  }
}

Arguments arguments_of(const CLI::App& app, const Command& command) {
  Arguments arguments;
  for (const Option& option : command.options) {
    const auto& values = app.get_option(option.name)->results();
    if (!values.empty()) arguments.options[option.name] = values;
  }
  if (!command.takes_lab_params) return arguments;
  for (const auto& [name, type] : lab_params()) {
    const auto& values = app.get_option("--" + name)->results();
    if (!values.empty()) arguments.lab_params[name] = values.back();
  }
  return arguments;
}

void refuse_extras(const CLI::App& app, const Command& command) {
  const auto extras = app.remaining();
  if (extras.empty()) return;
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }
  const std::string help = fmt::format("see `gpulab {} --help`", command.name);
  throw UsageError("{} does not take '{}'; {}", command.name, extras.front(),
                   suggestion(extras.front(), flags, help));
}

const Command& command_named(const std::vector<Command>& commands, const std::string& word) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == lowercase(word)) return command;
    names.push_back(command.name);
  }
  throw UsageError("there is no command '{}'; {}", word,
                   suggestion(word, names, "a command comes first: " + listed(names, "or")));
}

}  // namespace

ExitCode dispatch(const std::vector<Command>& commands, const std::vector<std::string>& words) {
  CLI::App app("Learn GPU programming by experiment.", "gpulab");
  app.ignore_case()->allow_extras()->require_subcommand(0, 1)->option_defaults()->ignore_case();
  app.set_version_flag("--version", fmt::format("gpulab {}", build::version));
  for (const Command& command : commands) add_command(app, command, words);
  app.footer("Start with `gpulab list`, then `gpulab explain vector-add`.");

  try {
    if (words.empty() || words[0] == "help") throw CLI::CallForHelp();
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitCode::ok;
  } catch (const CLI::ParseError& error) {
    throw UsageError("{}; see `gpulab {} --help`", error.what(),
                     command_named(commands, words[0]).name);
  }

  const Command& command = command_named(commands, words[0]);
  const CLI::App& parsed = *app.get_subcommand(command.name);
  refuse_extras(parsed, command);
  Arguments arguments = arguments_of(parsed, command);
  arguments.command_line = shell_line(words);
  return command.run(arguments);
}

}  // namespace gpulab::cli

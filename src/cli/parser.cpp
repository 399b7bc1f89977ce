#include "cli/parser.hpp"

#include <CLI/CLI.hpp>
#include <sstream>

#include "cli/context.hpp"
#include "cli/course_choice.hpp"
#include "cli/output.hpp"
#include "core/build_info.hpp"
#include "core/text.hpp"
#include "terminal/views/lab_help.hpp"

namespace gpulab::cli {
namespace {

// By name. One that is a toggle in one lab is a toggle in all.
std::map<std::string, ParamType> lab_params(const Command& command, const Course& course) {
  std::map<std::string, ParamType> types;
  for (const std::string& name : command.other_params) types[name] = ParamType::data;
  for (const LabSpec& lab : course.labs) {
    for (const ParamSpec& param : lab.params) types[param.name] = param.type;
  }
  return types;
}

void add_option(CLI::App& app, const Option& option) {
  const std::string names =
      option.short_name.empty() ? option.name : option.short_name + "," + option.name;
  CLI::Option* added = option.takes == Takes::nothing
                           ? app.add_flag(names)
                           : app.add_option(names)->type_name(option.value_name);
  added->description(option.help)->required(option.required);
  if (option.takes == Takes::optional_value) added->expected(0, 1);
  if (option.takes == Takes::many_values) added->expected(1, -1)->allow_extra_args();
  if (option.name.starts_with('-')) added->take_all();
}

void add_command(CLI::App& app, const Command& command, const Course& course,
                 const std::vector<std::string>& words) {
  CLI::App& added = *app.add_subcommand(command.name, command.summary);
  for (const Option& option : with_labs_option(command.options)) add_option(added, option);
  if (!command.takes_lab_params) return;

  // Every lab's flags are accepted here, so that the lab itself can say which ones it takes.
  for (const auto& [name, type] : lab_params(command, course)) {
    const std::string flag = "--" + name;
    (type == ParamType::toggle ? added.add_flag(flag) : added.add_option(flag))
        ->group("")
        ->take_all();
  }
  added.footer("A lab's parameters are flags too; name the lab with --help to see them.");
  for (const LabSpec& lab : course.labs) {
    if (std::ranges::count(words, lab.id, lowercase) > 0) {
      added.footer(render_params(lab, Terminal::of(stdout)));
    }
  }
}

Arguments arguments_of(const CLI::App& app, const Command& command, const Course& course) {
  Arguments arguments;
  for (const Option& option : with_labs_option(command.options)) {
    const auto& values = app.get_option(option.name)->results();
    if (!values.empty()) arguments.options[option.name] = values;
  }
  if (!command.takes_lab_params) return arguments;
  for (const auto& [name, type] : lab_params(command, course)) {
    const auto& values = app.get_option("--" + name)->results();
    if (!values.empty()) arguments.lab_params[name] = values.back();  // A bare toggle gives "true".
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

// The command comes first, and no file's name looks like a flag.
std::vector<std::string> in_plain_form(std::vector<std::string> words) {
  if (words.size() > 2 && words[0] == "--labs")
    std::rotate(words.begin(), words.begin() + 2, words.begin() + 3);
  const auto separator = std::ranges::find(words, "--");
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool is_file = word > separator || (word->ends_with(".cu") && !word->starts_with("--"));
    if (is_file && word->starts_with('-')) word->insert(0, "./");
  }
  if (separator != words.end()) words.erase(separator);
  return words;
}

Ending parse_and_run(std::vector<std::string> words, const std::vector<std::string>& programs_own,
                     Context& context) {
  const auto commands = all_commands();
  CLI::App app("Learn GPU programming by experiment.", "gpulab");
  app.ignore_case()->allow_extras()->require_subcommand(0, 1)->option_defaults()->ignore_case();
  app.set_version_flag("--version", fmt::format("gpulab {}", build::version));
  for (const Command& command : commands) add_command(app, command, *context.course, words);
  app.footer("New here? Run `gpulab next`. It always shows the next step of the course.");

  try {
    if (words.size() == 2 && words[0] == "help") words = {words[1], "--help"};
    if (words.empty() || words[0] == "help") throw CLI::CallForHelp();
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    app.exit(request, help);
    say("{}", help.str());
    return Ending::passed;
  } catch (const CLI::ParseError& error) {
    throw UsageError("{}; see `gpulab {} --help`", error.what(),
                     command_named(commands, words[0]).name);
  }

  const Command& command = command_named(commands, words[0]);
  const CLI::App& parsed = *app.get_subcommand(command.name);
  refuse_extras(parsed, command);
  Arguments arguments = arguments_of(parsed, command, *context.course);
  arguments.command_line = "gpulab " + shell_line(words);

  if (!programs_own.empty()) arguments.command_line += " -- " + shell_line(programs_own);
  arguments.programs_own = programs_own;
  return command.run(arguments, context);
}

}  // namespace

Ending dispatch(std::vector<std::string> words, Context& context) {
  const auto separator = std::ranges::find(words, "--");
  std::vector<std::string> programs_own;
  if (separator != words.end() && std::find(words.begin(), separator, "exec") != separator) {
    programs_own.assign(separator + 1, words.end());
    words.erase(separator, words.end());
  }
  words = in_plain_form(std::move(words));
  context.course = choose_course(words, context.course);
  const auto for_the_file = course_of_file(words, *context.course);
  const CourseInUse in_use(context, for_the_file ? for_the_file : context.course);
  return parse_and_run(std::move(words), programs_own, context);
}

}  // namespace gpulab::cli

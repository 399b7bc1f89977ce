#include "cli/shell/shell.hpp"

#include "cli/device_choice.hpp"
#include "cli/help/completion.hpp"
#include "cli/learner.hpp"
#include "cli/output.hpp"
#include "cli/parser.hpp"
#include "cli/running.hpp"
#include "core/text.hpp"
#include "course/param_values.hpp"
#include "os/files.hpp"
#include "results/formats/json_writer.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/comparison.hpp"
#include "terminal/views/lab_help.hpp"

namespace gpulab::cli {
namespace {

// These outlast a change of lab.
const Words bench_settings{"device", "gpu", "seed", "cache", "timeout"};

bool is_for_bench(const std::string& name) { return std::ranges::count(bench_settings, name) > 0; }

std::string bare(const std::string& name) {
  return lowercase(name.starts_with("--") ? name.substr(2) : name);
}

std::string advice_in(const LabSpec& lab) {
  const auto next = known_progress().next_in(lab);
  if (!next)
    return "You have finished this lab. `report --draft` begins a report, and `next` goes on.";
  if (next->step == progress::Step::check)
    return fmt::format("Your exercise is {}. Edit it, then type `check`.", from_here(next->file));
  return fmt::format(
      "Type `explain` for the lesson, `run` for the experiment, {}and `quiz` for questions. `next` "
      "goes to the next lab.",
      lab.exercise ? "`start` for the exercise, " : "");
}

}  // namespace

const std::vector<Shell::Builtin> Shell::builtins{
    {"use", "LAB",
     "Work on this lab, so that run, profile, asm, explain, start and quiz need not name it",
     &Shell::use},
    {"set", "NAME VALUE", "Keep a parameter or a flag for later commands: set block 64,128",
     &Shell::set},
    {"unset", "NAME", "Go back to its default", &Shell::unset},
    {"show", "", "The lab's parameters, as they stand", &Shell::show},
    {"next", "", "Go on from where you stopped, or else to the next lab", &Shell::next},
    {"save", "FILE.json", "Write all results so far, for report and compare", &Shell::save},
    {"help", "", "This list; `help run` tells of one command", &Shell::help},
    {"quit", "", "Leave, as exit and Ctrl-D do", &Shell::quit}};

std::string Shell::prompt() const {
  return lab() == nullptr ? "gpulab> " : "gpulab " + lab_id_ + "> ";
}

Ending Shell::execute(Words words) {
  if (!words.empty() && words[0] == "gpulab") words.erase(words.begin());  // Pasted from a lesson.
  if (words.empty()) return Ending::passed;
  words[0] = words[0] == "exit" ? "quit" : lowercase(words[0]);
  if (std::ranges::count(words, ">") + std::ranges::count(words, "|") > 0 &&
      std::ranges::count(words, "--") == 0)
    throw UsageError("this shell has no > or |; type `quit`, and use them in your system's shell");
  if (words[0] == "hint") words = {"check", "--hint", words.size() > 1 ? words[1] : "1"};
  if (words[0] == "shell") throw UsageError("this is the shell already");
  if (words[0] == "set" && words.size() == 2 && words[1].find('=') != std::string::npos) {
    words = {"set", words[1].substr(0, words[1].find('=')),
             words[1].substr(words[1].find('=') + 1)};
  }

  const auto builtin = std::ranges::find(builtins, words[0], &Builtin::name);
  if (builtin == builtins.end() || (words[0] == "help" && words.size() > 1)) {
    const std::size_t earlier = context_.documents.size();
    const Ending ending = dispatch(with_settings(words), context_);
    const bool prints_data = std::ranges::count(words, "-") > 0 || words.back() == "--json";
    if (words[0] == "run" && context_.documents.size() > earlier && !prints_data) show_what_moved();
    return ending;
  }
  if (words.size() != split(trim(builtin->name + " " + builtin->operands), ' ').size()) {
    throw UsageError("write it as `{}`", trim(builtin->name + " " + builtin->operands));
  }
  (this->*builtin->run)({words.begin() + 1, words.end()});
  return Ending::passed;
}

Words Shell::complete(const Words& words) const {
  Words offered;
  if (words.size() == 2 && (words[0] == "set" || words[0] == "unset")) {
    offered = setting_names();
  } else if (words.size() == 3 && words[0] == "set") {
    offered = candidates({"run", "--" + words[1], words[2]}, *context_.course, lab());
  } else if (words.size() == 2 && (words[0] == "use" || words[0] == "save")) {
    offered =
        candidates({words[0] == "use" ? "profile" : "report", words[1]}, *context_.course, lab());
  } else {
    offered = candidates(words, *context_.course, lab());
  }
  for (const Builtin& builtin : builtins) {
    if (words.size() == 1) offered.push_back(builtin.name);
  }
  return matching(offered, words.back());
}

void Shell::use(const Words& operands) {
  const LabSpec& chosen = context_.course->lab_or_topic(operands[0]);
  lab_id_ = chosen.id;
  std::erase_if(settings_, [](const auto& setting) { return !is_for_bench(setting.first); });

  const Terminal terminal = Terminal::of(stdout);
  say("{}{}",
      terminal.wrap(terminal.paint(Style::bold, chosen.title) + ". ", chosen.opening_question(), 0),
      terminal.wrap("", advice_in(chosen), 0));
  remember(chosen, [](progress::LabProgress& /*own*/) {});
}

void Shell::set(const Words& operands) {
  const std::string name = bare(operands[0]);
  const std::string& value = operands[1];
  const Words known = setting_names();
  if (std::ranges::count(known, name) == 0) {
    throw UsageError("there is no setting '{}'; {}", name,
                     lab() == nullptr
                         ? "choose a lab first, with `use LAB`"
                         : suggestion(name, known, "there are " + listed(known, "and")));
  }

  // A bad value is refused now, and not at each later run.
  const Arguments trial{.options = {{"--" + name, {value}}}};
  require_known_device(trial);
  run_options(trial);
  for (const std::string& variant : selection(trial).variants) lab()->variant(variant);
  const ParamSpec* const spec = param(name);
  if (spec != nullptr && parse_sweep(*spec, value).empty()) return unset({name});
  settings_[name] = value;
}

void Shell::unset(const Words& operands) {
  if (std::ranges::count(setting_names(), bare(operands[0])) == 0)
    throw UsageError("there is no setting '{}'; `show` lists them", operands[0]);
  settings_.erase(bare(operands[0]));
}

void Shell::show(const Words& /*operands*/) {
  Definitions entries;
  for (const std::string& name : setting_names()) {
    const ParamSpec* const spec = param(name);
    if (settings_.contains(name)) {
      entries.emplace_back(name, settings_.at(name) + " (set)");
    } else if (spec != nullptr) {
      entries.emplace_back(name, spec->is_optional() ? "none" : default_of(*spec));
    }
  }
  say("{}", entries.empty() ? "Nothing is set; `use LAB` or `next` chooses a lab.\n"
                            : render_definitions(entries, Terminal::of(stdout)));
}

void Shell::next(const Words& /*operands*/) {
  const auto& labs = context_.course->labs;
  const auto resumed = known_progress().next_in(*context_.course);
  const LabSpec* const after = lab() != nullptr ? lab() + 1
                               : resumed        ? resumed->lab
                                                : labs.data() + labs.size();
  const std::size_t following = after - labs.data();
  if (following == labs.size())
    return say("That was the last lab. `quiz --missed` asks again what you got wrong.\n");
  say("Lab {} of {}: {}\n", following + 1, labs.size(), labs[following].id);
  use({labs[following].id});
}

void Shell::save(const Words& operands) {
  if (!lowercase(operands[0]).ends_with(".json"))
    throw UsageError("{} must end in .json", operands[0]);
  if (context_.documents.empty()) throw UsageError("there are no results yet; `run` makes some");
  const Document all = merged(context_.documents);
  write_file(operands[0], results_json(all));
  say("Saved {} in {}.\n", counted(std::ssize(all.results), "row"), operands[0]);
}

void Shell::help(const Words& /*operands*/) {
  Definitions entries;
  for (const Builtin& builtin : builtins)
    entries.emplace_back(builtin.name + " " + builtin.operands, builtin.summary);
  for (const Command& command : all_commands()) {
    if (command.name != "shell" && command.name != "next")
      entries.emplace_back(command.name, command.summary);
  }
  say("{}", render_definitions(entries, Terminal::of(stdout)));
}

void Shell::quit(const Words& /*operands*/) { has_ended_ = true; }

const LabSpec* Shell::lab() const { return context_.course->find_lab(lab_id_); }

const ParamSpec* Shell::param(const std::string& name) const {
  return lab() == nullptr ? nullptr : lab()->param(name);
}

Words Shell::setting_names() const {
  Words names;
  if (lab() != nullptr) {
    for (const ParamSpec& spec : lab()->params) names.push_back(spec.name);
    names.emplace_back("variant");
  }
  names.insert(names.end(), bench_settings.begin(), bench_settings.end());
  return names;
}

// Adds the lab, and those settings that the command takes and the line does not give.
Words Shell::with_settings(Words words) const {
  const auto commands = all_commands();
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end()) return words;
  if (command->takes_lab() && lab() != nullptr && (words.size() == 1 || words[1].starts_with('-')))
    words.insert(words.begin() + 1, lab_id_);
  const bool is_about_lab =
      command->takes_lab() && words.size() > 1 && lowercase(words[1]) == lab_id_;

  for (const auto& [name, value] : settings_) {
    const std::string flag = "--" + name;
    const ParamSpec* const spec = param(name);
    const bool is_taken =
        spec != nullptr ? command->takes_lab_params && (command->name != "explain" ||
                                                        std::ranges::count(words, "--program") > 0)
                        : std::ranges::count(command->options, flag, &Option::name) > 0;
    const bool is_given = std::ranges::any_of(
        words, [&](const std::string& word) { return split(word, '=')[0] == flag; });
    if (!is_taken || is_given || !(is_about_lab || is_for_bench(name))) continue;
    words.push_back(flag);
    if (spec == nullptr || spec->type != ParamType::toggle) words.push_back(value);
  }
  return words;
}

void Shell::show_what_moved() const {
  const Terminal terminal = Terminal::of(stdout);
  const auto& documents = context_.documents;
  for (auto earlier = documents.rbegin() + 1; earlier != documents.rend(); ++earlier) {
    const std::string text = render_comparison(*earlier, documents.back(), Rows::changed, terminal);
    if (!text.empty()) return say("\nAgainst the last run:\n{}", text);
  }
}

}  // namespace gpulab::cli

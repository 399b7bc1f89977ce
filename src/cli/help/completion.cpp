#include "cli/help/completion.hpp"

#include <algorithm>
#include <filesystem>

#include "cli/command.hpp"
#include "hardware/gpu_spec.hpp"

namespace gpulab::cli {
namespace {

Words files(const std::string& start) {
  const std::string folder = start.substr(0, start.rfind('/') + 1);
  Words names;
  std::error_code unreadable;
  for (const auto& entry :
       std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.'))
      names.push_back(folder + name + (entry.is_directory(unreadable) ? "/" : ""));
  }
  return names;
}

Words labs(const std::string& command, const Course& course) {
  Words names;
  if (command == "run") names.emplace_back("all");
  if (command == "explain") names.insert(names.end(), {"findings", "glossary"});
  for (const LabSpec& lab : course.labs) {
    if (lab.exercise || (command != "start" && command != "--lab")) names.push_back(lab.id);
    if (command == "explain") names.insert(names.end(), lab.topics.begin(), lab.topics.end());
  }
  return names;
}

Words values(const Option& option, const std::string& start, const Course& course,
             const LabSpec* lab) {
  if (option.name == "--device") return {"auto", "cuda", "emu", "opencl"};
  if (option.name == "--cache") return {"cold", "warm"};
  if (option.name == "--lab") return labs(option.name, course);
  if (option.value_name == "FILE") return files(start);

  Words names;
  if (option.name == "--gpu") {
    for (const GpuSpec& model : gpu_models()) names.push_back(model.id);
  } else if (lab != nullptr && (option.name == "--variant" || option.name == "--source" ||
                                option.name == "--program")) {
    for (const VariantSpec& variant : lab->variants) names.push_back(variant.id);
  }
  return names;
}

Words values(const ParamSpec& param, const std::string& start) {
  if (param.type == ParamType::input || param.type == ParamType::output) return files(start);
  Words names;
  for (const Value& value : param.allowed) names.push_back(to_string(value));
  return names;
}

}  // namespace

Words candidates(const Words& words, const Course& course, const LabSpec* current) {
  const auto commands = all_commands();
  Words names;
  if (words.size() < 2) {
    for (const Command& command : commands) names.push_back(command.name);
    return names;
  }
  const auto command = std::ranges::find(commands, words.front(), &Command::name);
  if (command == commands.end()) return {};
  const LabSpec* const named = course.find_lab(words[1]);
  const LabSpec* const lab = named == nullptr ? current : named;
  const std::string& previous = words.end()[-2];

  for (const Option& option : with_labs_option(command->options)) {
    if (option.name == previous && option.takes != Takes::nothing)
      return values(option, words.back(), course, lab);
    if (option.name.starts_with('-')) names.push_back(option.name);
  }
  for (const ParamSpec& param :
       lab != nullptr && command->takes_lab_params ? lab->params : std::vector<ParamSpec>{}) {
    if ("--" + param.name == previous && param.type != ParamType::toggle)
      return values(param, words.back());
    names.push_back("--" + param.name);
  }

  if (words.back().starts_with('-') || command->options.empty() ||
      command->options.front().name.starts_with('-'))
    return names;
  if (!command->takes_lab()) return files(words.back());
  return words.size() == 2 ? labs(command->name, course) : names;
}

Words matching(Words offered, const std::string& start) {
  std::erase_if(offered, [&](const std::string& word) { return !word.starts_with(start); });
  std::ranges::sort(offered);
  offered.erase(std::ranges::unique(offered).begin(), offered.end());
  return offered;
}

}  // namespace gpulab::cli

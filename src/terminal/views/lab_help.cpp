#include "terminal/views/lab_help.hpp"

#include <fmt/ranges.h>

#include "course/param_values.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab {

std::string default_of(const ParamSpec& param) {
  if (!param.follows.empty()) return "--" + param.follows;
  if (param.emulator_default.empty()) return param.gpu_default;
  return fmt::format(
      "{}{}, or {} on the emulator", param.gpu_default,
      param.small_card_default.empty() ? "" : ", " + param.small_card_default + " on a small GPU",
      param.emulator_default);
}

std::string help_of(const ParamSpec& param) {
  if (param.is_optional()) return param.help;
  return fmt::format("{}: {} (default {})", param.help, allowed_values(param), default_of(param));
}

std::string render_params(const LabSpec& lab, const Terminal& terminal) {
  Definitions entries;
  for (const ParamSpec& param : lab.params) entries.emplace_back("--" + param.name, help_of(param));
  if (entries.empty()) return "";
  return terminal.paint(Style::bold, "Parameters") + "\n" + render_definitions(entries, terminal) +
         "  A list (64,128) or a range (32:1024:x2, 1:8:+1) sweeps a parameter.\n";
}

std::string render_variants(const LabSpec& lab, const Terminal& terminal) {
  Definitions entries;
  for (const VariantSpec& variant : lab.variants) {
    entries.emplace_back(variant.id, (variant.baseline ? "the baseline: " : "") + variant.summary);
  }
  if (entries.empty()) return "";
  return terminal.paint(Style::bold, "Variants") + "\n" + render_definitions(entries, terminal);
}

std::string render_term(const Term& entry, const Course& course, const Terminal& terminal) {
  return terminal.wrap(terminal.paint(Style::bold, entry.term) + ": ", entry.meaning, 2) +
         terminal.wrap(
             "  ",
             fmt::format("French: {}. Polish: {}. (model-translated: an AI chose these words)",
                         fmt::join(entry.french, ", "), fmt::join(entry.polish, ", ")),
             2) +
         (course.find_lab(entry.lab) == nullptr
              ? ""
              : fmt::format("  Lesson: gpulab explain {}\n", entry.lab));
}

}  // namespace gpulab

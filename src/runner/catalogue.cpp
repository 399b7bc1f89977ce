#include "runner/catalogue.hpp"

#include <algorithm>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "runner/json.hpp"

namespace gpulab {
namespace {

// Sizes may be written as on the command line, such as "2^28".
std::string text_at(const Json& entry, const char* key) {
  const Json value = entry.value(key, Json(""));
  return value.is_string() ? value.get<std::string>() : value.dump();
}

ParamSpec read_param(const Json& own, const Json& common) {
  Json entry = common.value(own.at("name").get<std::string>(), Json::object());
  entry.merge_patch(own);
  return {.name = entry.at("name"),
          .type = entry.at("type"),
          .help = entry.at("help"),
          .min = parse_number(text_at(entry, "min")).value_or(0),
          .max = parse_number(text_at(entry, "max")).value_or(0),
          .max_counts = text_at(entry, "max_counts"),
          .allowed = entry.value("allowed", Json::array()),
          .gpu_default = text_at(entry, "default"),
          .emulator_default = text_at(entry, "emulator_default"),
          .follows = text_at(entry, "follows"),
          .shorthand = entry.value("shorthand", false),
          .replaces = entry.value("replaces", Json::array())};
}

VariantSpec read_variant(const Json& entry, const LabSpec& lab) {
  const std::string id = entry.at("id");
  const bool baseline = entry.value("baseline", false);
  return {.id = id,
          .summary = entry.at("summary"),
          .params = entry.value("params", Json::array()),
          .source = baseline ? "" : entry.value("source", fmt::format("{}/{}.cu", lab.id, id)),
          .min_capability = entry.value("min_capability", 75),
          .emulable = entry.value("emulable", !baseline && !lab.needs_gpu()),
          .baseline = baseline,
          .demonstrates = entry.value("demonstrates", Json()).get<std::optional<FindingKind>>()};
}

Catalogue read_catalogue(const Json& document) {
  Catalogue catalogue;
  for (const Json& entry : document.at("labs")) {
    LabSpec lab{.id = entry.at("id"),
                .title = entry.at("title"),
                .summary = entry.at("summary"),
                .topics = entry.at("topics"),
                .watch = entry.value("watch", Json::array()),
                .why_gpu = entry.value("needs_gpu", ""),
                .exercise = built_in_exercise(entry.at("id"))};
    for (const Json& param : entry.at("params")) {
      lab.params.push_back(read_param(param, document.at("common_params")));
    }
    for (const Json& variant : entry.at("variants")) {
      lab.variants.push_back(read_variant(variant, lab));
    }
    catalogue.labs.push_back(std::move(lab));
  }
  return catalogue;
}

}  // namespace

const VariantSpec& LabSpec::variant(std::string_view name) const {
  std::vector<std::string> ids;
  for (const VariantSpec& candidate : variants) {
    if (candidate.id == lowercase(name)) return candidate;
    ids.push_back(candidate.id);
  }
  throw UsageError("{} has no variant '{}'; {}", id, name,
                   suggestion(name, ids, "it has " + listed(ids, "and")));
}

Params LabSpec::problem(const Params& values) const {
  Params rest = values;
  for (const VariantSpec& each : variants) rest = without(rest, each.params);
  return rest;
}

const LabSpec& Catalogue::lab(std::string_view name) const {
  std::vector<std::string> ids;
  for (const LabSpec& candidate : labs) {
    if (candidate.id == lowercase(name)) return candidate;
    ids.push_back(candidate.id);
  }
  throw UsageError("there is no lab '{}'; {}", name,
                   suggestion(name, ids, "`gpulab list` shows them"));
}

const LabSpec& Catalogue::lab_or_topic(std::string_view name) const {
  std::vector<std::string> names;
  for (const LabSpec& candidate : labs) {
    names.push_back(candidate.id);
    names.insert(names.end(), candidate.topics.begin(), candidate.topics.end());
    if (std::ranges::count(names, lowercase(name)) > 0) return candidate;
  }
  throw UsageError("there is no lab or topic '{}'; {}", name,
                   suggestion(name, names, "`gpulab list --topics` shows them"));
}

const LabSpec& Catalogue::lab_with_exercise(std::string_view name) const {
  const LabSpec& found = lab(name);
  if (found.exercise) return found;
  std::vector<std::string> ids;
  for (const LabSpec& candidate : labs) {
    if (candidate.exercise) ids.push_back(candidate.id);
  }
  throw UsageError("{} has no exercise{}", found.id,
                   ids.empty() ? "" : "; these have one: " + listed(ids, "and"));
}

const Catalogue& built_in_catalogue() {
  static const Catalogue catalogue = read_catalogue(Json::parse(embedded_file("labs.json")));
  return catalogue;
}

}  // namespace gpulab

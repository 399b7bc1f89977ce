#include "results/formats/json_reader.hpp"

#include <set>
#include "json/json_file.hpp"
#include "os/interrupt.hpp"
#include "results/formats/json_keys.hpp"
#include "results/formats/json_writer.hpp"
#include "results/formats/result_json.hpp"

namespace gpulab {
namespace {

void require(bool holds, std::string_view what) {
  if (!holds) throw UsageError("{}", what);
}

bool is_drawable(const Figure& figure) {
  if (figure.rows.empty()) return false;
  const std::size_t width = figure.rows.front().values.size();
  return width > 0 && std::ranges::all_of(figure.rows, [&](const FigureRow& row) {
           const auto all_within = [&](double low, double high) {
             return std::ranges::all_of(row.values,
                                        [=](auto value) { return value >= low && value <= high; });
           };
           switch (figure.kind) {
             case FigureKind::image: return row.values.size() == width && all_within(0, 255);
             case FigureKind::timeline:
               return !row.values.empty() && all_within(0, 1e18) && row.values.back() > 0;
             case FigureKind::curves:
               return row.values.size() == width &&
                      (&row != figure.rows.data() || all_within(1e-18, 1e18));

             case FigureKind::tree: return figure.rows.size() < 64;
             default: return true;
           }
         });
}

// Each row is drawn as wide as the widest, so a figure that is all edge would be far larger than
// its file.
bool is_of_modest_size(const Figure& figure) {
  constexpr std::size_t most_rows = 64;
  constexpr std::size_t longest_label = 256;
  return figure.kind == FigureKind::image ||
         (figure.rows.size() <= most_rows &&
          std::ranges::all_of(
              figure.rows, [](const FigureRow& row) { return row.label.size() <= longest_label; }));
}

// Each is a column of a table, with a cell in every row.
class ColumnNames {
 public:
  void add(const Result& result) {
    for (const Param& param : result.params) names_.insert(param.name);
    for (const Metric& metric : result.metrics()) names_.insert(metric.name + "," + metric.unit);
    if (names_.size() > most) {
      throw UsageError("there are more than {} different parameters and metrics", most);
    }
  }

 private:
  static constexpr std::size_t most = 256;
  std::set<std::string> names_;
};

// What the rest of gpulab takes for granted of its own records.
void require_sound(const Result& result) {
  require(!result.has_speed() || result.microseconds() > 0, "its time is not above zero");
  require(result.noise() >= 0, "its noise is below zero");

  require(std::ranges::all_of(result.remarks.figures, is_drawable), "a figure is malformed");
  require(std::ranges::all_of(result.remarks.figures, is_of_modest_size), "a figure is too large");
}

Sources read_sources(const Json& texts) {
  Sources sources;
  for (const auto& file : texts.items()) sources[file.key()] = file.value().get<std::string>();
  return sources;
}

Sources sources_named_in(const Json& entry, const Sources& all) {
  Sources named;
  for (const std::string name : entry.value("sources", Json::array())) {
    const auto source = all.find(name);
    named[name.substr(0, name.rfind(version_mark))] =
        source == all.end() ? SourceText() : source->second;
  }
  return named;
}

ProgramRecord read_program(const Json& entry, const Sources& sources) {
  ProgramRecord program = entry;
  program.sources = sources_named_in(entry, sources);
  for (const TimelineEntry& work : program.timeline) {
    require(work.start_us >= 0 && work.time_us >= 0 && work.start_us + work.time_us < 1e18,
            "a time is out of range");
  }
  return program;
}

Result read_result(const Json& entry, const Sources& sources) {
  for (const char* key : {"lab", "variant", "status"})
    require(entry.contains(key), fmt::format("it has no {}", key));
  Result result = result_from_json(entry);
  result.code.sources = sources_named_in(entry, sources);
  require_sound(result);
  return result;
}

}  // namespace

Document read_results(const std::filesystem::path& file) {
  const Json json = read_json_file(file);
  const std::string name = file.string();
  if (!json.contains("gpulab") || !json.contains("schema") || !json["schema"].is_number_integer()) {
    throw UsageError("{} is JSON, but not gpulab's; `gpulab run LAB --json FILE` writes results",
                     name);
  }
  if (json["schema"] > schema_version) {
    throw UsageError(
        "{} has schema {}, and this gpulab reads only up to {}; it needs a newer gpulab", name,
        json["schema"].dump(), schema_version);
  }
  if (!json.contains("results") || (json["results"].empty() && !json.contains("program"))) {
    throw UsageError(
        "{} holds no results; those come from run, profile, launch, exec, check and save", name);
  }

  std::string place = "its heading";
  try {
    Document document{.created = json.at("created"),
                      .command = json.at("command"),
                      .seed = json.at("seed"),
                      .device = json.at("device"),
                      .version = json.at("gpulab")};
    const Sources sources = read_sources(json.value("sources", Json::object()));
    ColumnNames columns;
    for (const Json& entry : json["results"]) {
      throw_if_interrupted();
      place = fmt::format("results[{}]", document.results.size());
      columns.add(document.results.emplace_back(read_result(entry, sources)));
    }
    place = "program";
    if (json.contains("program")) document.program = read_program(json["program"], sources);
    return document;
  } catch (const Json::exception& error) {
    throw UsageError("{} is damaged in {}: {}", name, place, message_of(error));
  } catch (const Error& error) {
    throw UsageError("{} is damaged in {}: {}", name, place, error.what());
  }
}

}  // namespace gpulab

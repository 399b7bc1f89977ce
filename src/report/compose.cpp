#include "report/compose.hpp"

#include <fmt/format.h>
#include <set>
#include <utility>

#include "core/groups.hpp"
#include "os/interrupt.hpp"
#include "report/charts.hpp"
#include "terminal/drawings/figures.hpp"
#include "terminal/views/findings.hpp"
#include "terminal/views/ladder.hpp"
#include "terminal/views/timeline.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::report {
namespace {

using Results = std::vector<Result>;

// A result, with the device that it came from.
struct Sighting {
  const Result* result;
  const DeviceInfo* device;

  // In a class, the student's name tells the rows apart.
  std::string variant() const { return result->marking.submission.value_or(result->variant); }
};

using Sightings = std::vector<Sighting>;

// A row that was run again stands once, as it came out last.
Sightings latest_results(std::span<const Document> documents) {
  Sightings all;
  for (const Document& document : documents) {
    for (const Result& result : document.results)
      all.push_back({&result, &document.device_of(result)});
  }
  const auto row_of = [](const Sighting& seen) {
    return std::tuple(seen.result->lab, seen.variant(), seen.result->params,
                      seen.device->identity());
  };
  Sightings latest;
  for (const Sightings& runs : grouped_by(all, row_of)) latest.push_back(runs.back());
  return latest;
}

Table table_of(const std::vector<std::pair<std::string, Align>>& headings,
               const std::vector<std::vector<std::string>>& rows) {
  Table table;
  for (const auto& [heading, align] : headings) table.columns.push_back({heading, align});
  for (const auto& row : rows) table.add_row(row);
  return table;
}

class Composer {
 public:
  Composer(Page& page, const Course& course) : page_(page), course_(course) {}

  void add_machines(std::span<const Document> documents) {
    std::vector<std::vector<std::string>> rows;
    std::string commands;
    for (const Document& document : documents) {
      commands += document.command + "\n";
      for (const Result& result : document.results) {
        const DeviceInfo& device = document.device_of(result);
        const std::vector<std::string> row{describe(device),
                                           device.measures_time() ? "measured" : "estimated",
                                           device.driver,
                                           device.toolkit,
                                           document.version,
                                           std::to_string(document.seed),
                                           document.created.substr(0, 10)};
        rows.push_back(row);
      }
    }
    add(Heading{2, "Machine and method"});
    constexpr Align left = Align::left;
    add(table_of({{"device", left},
                  {"times are", left},
                  {"driver", left},
                  {"toolkit", left},
                  {"gpulab", left},
                  {"seed", left},
                  {"date", left}},
                 distinct(rows)));
    add(
        Paragraph{"A lab's kernels are checked against the CPU, and a wrong one gets no time. A "
                  "measured time is the median of its samples, "
                  "with their spread after ±. An estimate comes from the emulator's model, and "
                  "always carries a ~."});
    add(Listing{commands, "sh"});
  }

  void add_lab(const Sightings& results) {
    const std::string& id = results.front().result->lab;
    const LabSpec* const lab = course_.find_lab(id);
    add(Heading{2, lab == nullptr ? id : fmt::format("{} ({})", lab->title, id)});
    if (lab != nullptr) add(Paragraph{lab->opening_question(), Tone::question});

    const auto device_of = [](const Sighting& seen) { return seen.device->identity(); };
    for (const Sightings& on_one_device : grouped_by(results, device_of)) {
      Results rows;
      for (const Sighting& seen : on_one_device) {
        Result& row = rows.emplace_back(*seen.result);
        row.variant = seen.variant();
        row.device.reset();
      }
      add_runs(rows, *on_one_device.front().device);
    }
    add_sources(results);
  }

  void add_program(const Document& document, const ProgramRecord& program) {
    add(Heading{2, "The program as a whole"});
    add(Listing{document.command, "sh"});
    const std::string timeline = render_timeline(program, !document.device.measures_time(), paper);
    if (!timeline.empty()) add(Listing{timeline});
    if (program.findings.empty())
      return add(Paragraph{"Nothing was found wrong in its host code.", Tone::note});
    add(Listing{render_findings(program.findings, program.sources, paper)});
  }

 private:
  void add(Block block) {
    throw_if_interrupted();
    page_.blocks.push_back(std::move(block));
  }
  void add_if_any(std::optional<Chart> chart) {
    if (chart) add(std::move(*chart));
  }
  // Without the rows and columns that have nothing in them.
  void add_unless_bare(Table table) {
    drop_empty(table.columns);
    auto& columns = table.columns;
    if (columns.size() < 2) return;
    std::vector<bool> is_filled(columns.front().cells.size());
    for (const Column& column : std::span(columns).subspan(1)) {
      for (std::size_t y = 0; y < is_filled.size(); ++y)
        is_filled[y] = is_filled[y] || !column.cells[y].empty();
    }
    for (Column& column : columns) {
      std::vector<std::string> kept;
      for (std::size_t y = 0; y < is_filled.size(); ++y) {
        if (is_filled[y]) kept.push_back(std::move(column.cells[y]));
      }
      column.cells = std::move(kept);
    }
    add(std::move(table));
  }

  void add_runs(const Results& rows, const DeviceInfo& device) {
    add(!device.measures_time()
            ? Paragraph{fmt::format(
                            "Estimated, not measured: these kernels ran on an emulator of the {}. "
                            "Its counters are exact counts, but its times come from a model.",
                            device.gpu.name),
                        Tone::estimated}
            : Paragraph{fmt::format("Measured on {}.", describe(device)), Tone::measured});
    for (const Results& ladder : grouped_by(rows, &Result::problem)) add_ladder(ladder, device);

    // A lab that draws its own curves has drawn its sweep.
    bool has_curves = false;
    for (const Result& row : rows)
      has_curves |= std::ranges::count(row.remarks.figures, FigureKind::curves, &Figure::kind) > 0;
    if (const auto charts = sweep_charts(find_sweeps(rows)); !has_curves && !charts.empty()) {
      add(Heading{3, "Sweeps"});
      for (const Chart& chart : charts) add(chart);
    }
    if (const auto roofline = roofline_chart(rows, device.gpu)) {
      add(Heading{3, "Roofline"});
      add(*roofline);
    }
    add_occupancy(rows);
  }

  void add_ladder(const Results& rows, const DeviceInfo& device) {
    LadderTable table = tabulate(rows, device, paper);
    const Column labels = table.speed.front();
    add(Heading{3, table.fixed.empty() ? "Results" : "Results at " + to_string(table.fixed)});

    add_unless_bare({table.speed});
    add_if_any(ladder_chart(rows, labels.cells, device.gpu));
    table.counters.insert(table.counters.begin(), labels);
    add_unless_bare({table.counters});
    for (const std::string& note : table.notes) add(Paragraph{note + ".", Tone::note});

    for (std::size_t k = 0; k < rows.size(); ++k) {
      for (const Goal& goal : rows[k].marking.goals) {
        add(Paragraph{fmt::format("{} {} the goal {}: {} is {:.6g}, against a {} of {:.6g}.",
                                  labels.cells[k], goal.met ? "meets" : "misses", goal.id,
                                  goal.text, goal.value, words_for(goal.bound), goal.limit),
                      Tone::note});
      }
      if (!rows[k].evidence.findings.empty()) {
        add(Heading{4, "Findings in " + labels.cells[k]});
        add(Listing{render_findings(rows[k], paper)});
      }
      for (const Figure& figure : rows[k].remarks.figures) {
        if (figure.kind == FigureKind::curves) {
          add_if_any(curves_chart(figure));
        } else {
          add(Listing{render_figures({&figure, 1}, paper).substr(1)});
        }
      }
    }
  }

  void add_occupancy(const Results& rows) {
    std::vector<std::vector<std::string>> cells;
    for (const Result& row : rows) {
      if (row.first_kernel() == nullptr) continue;
      const KernelReport& kernel = *row.first_kernel();
      const std::vector<std::string> line{
          kernel.name,
          to_string(kernel.block),
          std::to_string(kernel.registers),
          std::to_string(kernel.shared_bytes),
          std::to_string(kernel.occupancy.blocks_per_sm),
          fmt::format("{:.0f}%", 100 * kernel.occupancy.theoretical),
          std::string(words_for(kernel.occupancy.limiter))};
      cells.push_back(line);
    }
    if (cells.empty()) return;
    constexpr Align right = Align::right;
    add(Heading{3, "Occupancy"});
    add(table_of({{"first kernel", Align::left},
                  {"block", right},
                  {"registers", right},
                  {"shared bytes", right},
                  {"blocks on an SM", right},
                  {"occupancy", right},
                  {"limited by", Align::left}},
                 distinct(cells)));
  }

  // A file that several labs use stands under the first.
  void add_sources(const Sightings& results) {
    bool has_heading = false;
    for (const Sighting& seen : results) {
      for (const auto& [name, source] : seen.result->code.sources) {
        if (!listed_sources_.emplace(name, source).second) continue;
        if (!std::exchange(has_heading, true)) add(Heading{3, "Kernel source"});
        add(Heading{4, name});
        add(Listing{std::string(source.body()), "cuda"});
      }
    }
  }

  Page& page_;
  const Course& course_;
  std::set<std::pair<std::string, SourceText>> listed_sources_;
};

}  // namespace

Page compose(std::span<const Document> saved, const Course& course, const std::string& title,
             const std::string& author) {
  std::vector<Document> documents(saved.begin(), saved.end());
  for (Document& document : documents) document.results = at_full_size(document.results);
  Page page{title, {Heading{1, title}}};
  if (!author.empty()) page.blocks.emplace_back(Paragraph{author});
  Composer composer(page, course);
  composer.add_machines(documents);
  for (const Document& document : documents) {
    if (document.program) composer.add_program(document, *document.program);
  }
  const auto lab_of = [](const Sighting& seen) { return seen.result->lab; };
  for (const Sightings& lab : grouped_by(latest_results(documents), lab_of)) composer.add_lab(lab);
  return page;
}

}  // namespace gpulab::report

#include "write_up/compose.hpp"

#include <set>

#include "core/text.hpp"
#include "report/figures.hpp"
#include "report/findings.hpp"
#include "report/ladder.hpp"
#include "report/markdown.hpp"
#include "write_up/charts.hpp"

namespace gpulab::write_up {
namespace {

using Results = std::vector<Result>;

const Terminal paper(96, false);

// Keeps the order in which each group first appears.
template <class Alike>
std::vector<Results> grouped(const Results& results, Alike alike) {
  std::vector<Results> groups;
  for (const Result& result : results) {
    const auto group = std::ranges::find_if(
        groups, [&](const Results& each) { return alike(each.front(), result); });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(result);
  }
  return groups;
}

// Each with its device. A row that was run again stands once, as it came out last.
Results latest_results(std::span<const Document> documents) {
  Results all;
  for (const Document& document : documents) {
    for (Result result : document.results) {
      result.device = document.device_of(result);
      if (result.submission) result.variant = *result.submission;
      const auto earlier = std::ranges::find_if(all, [&](const Result& other) {
        return other.lab == result.lab && other.variant == result.variant &&
               other.params == result.params && other.device->is_like(*result.device);
      });
      (earlier == all.end() ? all.emplace_back() : *earlier) = std::move(result);
    }
  }
  return all;
}

Table table_of(const std::vector<std::pair<std::string, Align>>& headings,
               const std::vector<std::vector<std::string>>& rows) {
  Table table;
  for (const auto& [heading, align] : headings) table.columns.push_back({heading, align});
  for (const auto& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) table.columns[k].cells.push_back(row[k]);
  }
  return table;
}

class Composer {
 public:
  explicit Composer(Page& page) : page_(page) {}

  void add_machines(std::span<const Document> documents) {
    std::vector<std::vector<std::string>> rows;
    std::string commands;
    for (const Document& document : documents) {
      commands += document.command + "\n";
      for (const Result& result : document.results) {
        const DeviceInfo& device = document.device_of(result);
        const bool is_emulated = device.kind == DeviceKind::emulator;
        const std::vector<std::string> row{
            is_emulated ? "Emulated " + describe(device.gpu) : describe(device),
            is_emulated ? "estimated" : "measured",
            device.driver,
            device.toolkit,
            document.version,
            std::to_string(document.seed),
            document.created.substr(0, 10)};
        if (std::ranges::count(rows, row) == 0) rows.push_back(row);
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
                 rows));
    add(
        Paragraph{"A lab's kernels are checked against the CPU, and a wrong one gets no time. A "
                  "measured time is the median of its samples, "
                  "with their spread after ±. An estimate comes from the emulator's model, and "
                  "always carries a ~."});
    add(Listing{commands, "sh"});
  }

  void add_lab(const Results& results) {
    const auto& labs = built_in_catalogue().labs;
    const auto spec = std::ranges::find(labs, results.front().lab, &LabSpec::id);
    add(Heading{2, spec == labs.end() ? results.front().lab
                                      : fmt::format("{} ({})", spec->title, spec->id)});
    if (spec != labs.end()) add(Paragraph{question_of(spec->id), Tone::question});

    for (Results& rows : grouped(results, [](const Result&a, const Result&b) {
           return a.device->is_like(*b.device);
         })) {
      const DeviceInfo device = *rows.front().device;
      for (Result& row : rows) row.device.reset();
      add_runs(rows, device);
    }
    add_sources(results);
  }

 private:
  void add(Block block) { page_.blocks.push_back(std::move(block)); }
  void add_if_any(std::optional<Chart> chart) {
    if (chart) add(std::move(*chart));
  }
  // Without the rows and columns that have nothing in them.
  void add_unless_bare(Table table) {
    drop_empty(table.columns);
    auto& columns = table.columns;
    if (columns.size() < 2) return;
    for (Index y = std::ssize(columns.front().cells) - 1; y >= 0; --y) {
      if (std::any_of(columns.begin() + 1, columns.end(),
                      [=](const Column& c) { return !c.cells[y].empty(); }))
        continue;
      for (Column& column : columns) column.cells.erase(column.cells.begin() + y);
    }
    add(std::move(table));
  }

  void add_runs(const Results& rows, const DeviceInfo& device) {
    add(device.kind == DeviceKind::emulator
            ? Paragraph{fmt::format(
                            "Estimated, not measured: these kernels ran on an emulator of the {}. "
                            "Its counters are exact counts, but its times come from a model.",
                            device.gpu.name),
                        Tone::estimated}
            : Paragraph{fmt::format("Measured on {}.", describe(device)), Tone::measured});
    for (const Results& ladder :
         grouped(rows, [](const Result&a, const Result&b) { return a.problem() == b.problem(); }))
      add_ladder(ladder, device);

    // A lab that draws its own curves has drawn its sweep.
    bool has_curves = false;
    for (const Result& row : rows)
      has_curves |= std::ranges::count(row.figures, FigureKind::curves, &Figure::kind) > 0;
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
    std::erase_if(table.speed, [](const Column& c) { return c.heading.starts_with("occupancy"); });
    add_unless_bare({table.speed});
    add_if_any(ladder_chart(rows, labels.cells, device.gpu));
    table.counters.insert(table.counters.begin(), labels);
    add_unless_bare({table.counters});
    for (const std::string& note : table.notes) add(Paragraph{note + ".", Tone::note});

    for (std::size_t k = 0; k < rows.size(); ++k) {
      for (const Goal& goal : rows[k].goals) {
        add(Paragraph{fmt::format("{} {} the goal {}: {} is {:.6g}, against a {} of {:.6g}.",
                                  labels.cells[k], goal.met ? "meets" : "misses", goal.id,
                                  goal.text, goal.value, goal.limit_name(), goal.limit),
                      Tone::note});
      }
      if (!rows[k].findings.empty()) {
        add(Heading{4, "Findings in " + labels.cells[k]});
        add(Listing{render_findings(rows[k], paper)});
      }
      for (const Figure& figure : rows[k].figures) {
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
      if (row.kernels.empty()) continue;
      const KernelReport& kernel = row.kernels.front();
      const std::vector<std::string> line{
          kernel.name,
          to_string(kernel.block),
          std::to_string(kernel.registers),
          std::to_string(kernel.shared_bytes),
          std::to_string(kernel.occupancy.blocks_per_sm),
          fmt::format("{:.0f}%", 100 * kernel.occupancy.theoretical),
          replace_all(name_of(kernel.occupancy.limiter), "_", " ")};
      if (std::ranges::count(cells, line) == 0) cells.push_back(line);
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
                 cells));
  }

  // A file that several labs use stands under the first.
  void add_sources(const Results& results) {
    bool has_heading = false;
    for (const Result& result : results) {
      for (const auto& [name, text] : result.sources) {
        if (!listed_sources_.emplace(name, text).second) continue;
        if (!std::exchange(has_heading, true)) add(Heading{3, "Kernel source"});
        add(Heading{4, name});
        add(Listing{text, "cuda"});
      }
    }
  }

  Page& page_;
  std::set<std::pair<std::string, std::string>> listed_sources_;
};

}  // namespace

Page compose(std::span<const Document> documents, const std::string& title,
             const std::string& author) {
  Page page{title, {Heading{1, title}}};
  if (!author.empty()) page.blocks.emplace_back(Paragraph{author});
  Composer composer(page);
  composer.add_machines(documents);
  for (const Results& lab : grouped(latest_results(documents),
                                    [](const Result&a, const Result&b) { return a.lab == b.lab; }))
    composer.add_lab(lab);
  return page;
}

}  // namespace gpulab::write_up

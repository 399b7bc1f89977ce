#include "report/composer.hpp"

#include <fmt/format.h>

#include <set>

#include "core/groups.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "os/interrupt.hpp"
#include "report/charts.hpp"
#include "results/formats/grades_csv.hpp"
#include "terminal/drawings/figures.hpp"
#include "terminal/drawings/memory_access.hpp"
#include "terminal/views/counter_columns.hpp"
#include "terminal/views/findings.hpp"
#include "terminal/views/ladder.hpp"
#include "terminal/views/profile.hpp"
#include "terminal/views/timeline.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::report {
namespace {

using Results = std::vector<Result>;

Table table_of(const std::vector<std::pair<std::string, Align>>& headings,
               const std::vector<std::vector<std::string>>& rows) {
  Table table;
  for (const auto& [heading, align] : headings) table.columns.push_back({heading, align});
  for (const auto& row : rows) table.add_row(row);
  return table;
}

Results rows_of(const Entries& entries) {
  Results rows;
  for (const Entry& entry : entries) rows.push_back(entry.row);
  return rows;
}

Paragraph origin_of_times(const DeviceInfo& device) {
  if (device.measures_time())
    return {fmt::format("Measured on {}.", describe(device)), Tone::measured};
  return {
      fmt::format(
          "Estimated, not measured: these kernels ran on an emulator of the {}. Its counters are "
          "exact, but its times come from a model.",
          device.gpu.name),
      Tone::estimated};
}

std::string outcome_text(const Result& row) {
  if (row.passed() && row.marking.tallies.empty() && row.marking.goals.empty())
    return row.evidence.check ? "right at this size" : "no finding; output not checked";
  if (row.passed()) return missed_goals(row).empty() ? "pass" : "pass; misses " + missed_goals(row);
  const Diagnosis* const diagnosis = row.diagnosis();
  return fmt::format("{}: {}", name_of(row.status()),
                     diagnosis != nullptr && !diagnosis->cause.empty()
                         ? words_of_id(diagnosis->cause)
                         : short_reason(row));
}

// A column for each goal, with what was counted.
Table goals_table(const Results& rows) {
  Table table{{{"attempt"}}};
  std::map<std::string, std::size_t> places;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    table.columns[0].cells.push_back(rows[y].variant);
    for (const Goal& goal : rows[y].marking.goals) {
      const auto [place, is_new] = places.emplace(goal.id, table.columns.size());
      if (is_new)
        table.columns.push_back(
            {fmt::format("{}, {} {:.6g}", goal.id, words_for(goal.bound), goal.limit), Align::right,
             std::vector<std::string>(rows.size())});
      table.columns[place->second].cells[y] =
          fmt::format("{:.6g}{}", goal.value, goal.met ? "" : ", missed");
    }
  }
  return table;
}

}  // namespace

void Composer::add(Block block) {
  throw_if_interrupted();
  page_.blocks.push_back(std::move(block));
}

void Composer::add_machines(std::span<const Document> documents) {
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

void Composer::add_program(const Document& document, const ProgramRecord& program) {
  add(Listing{document.command, "sh"});
  const std::string timeline = render_timeline(program, !document.device.measures_time(), paper);
  if (!timeline.empty()) add(Listing{timeline});
  if (program.findings.empty())
    return add(Paragraph{"Nothing was found wrong in its host code.", Tone::note});
  add(Listing{render_findings(program.findings, program.sources, paper)});
}

void Composer::add_runs(const Entries& entries, Show show) {
  for (const Entries& on_one_device :
       grouped_by(entries, [](const Entry& each) { return each.device->identity(); })) {
    const DeviceInfo& device = *on_one_device.front().device;
    const Results rows = rows_of(on_one_device);
    if (show != Show::charts) add(origin_of_times(device));
    for (const Results& ladder : grouped_by(rows, &Result::problem))
      add_ladder(ladder, device, show);
    const auto repeated =
        std::ranges::count_if(on_one_device, [](const Entry& each) { return each.runs > 1; });
    if (repeated > 0) {
      add(Paragraph{fmt::format("{} ran more than once with the same code and sizes. Only the last "
                                "run of each is shown.",
                                counted(repeated, "row")),
                    Tone::note});
    }

    // A lab that draws its own curves has drawn its sweep.
    bool has_curves = false;
    for (const Result& row : rows)
      has_curves |= std::ranges::count(row.remarks.figures, FigureKind::curves, &Figure::kind) > 0;
    Results of_course;  // An attempt's sizes differ by what was checked, and are no sweep.
    for (const Entry& entry : on_one_device) {
      if (entry.variant != "yours") of_course.push_back(entry.row);
    }
    if (show != Show::tables && !has_curves) {
      for (const Chart& chart : sweep_charts(find_sweeps(of_course))) add(chart);
    }
    if (show != Show::tables) add_if_any(roofline_chart(rows, device.gpu));
    if (show == Show::both) add_occupancy(rows);
  }
}

void Composer::add_attempts(const Entries& entries) {
  const Results rows = rows_of(one_for_each_attempt(entries, Prefer::check));
  if (rows.empty()) return;
  Table table{{{"attempt"}, {"result"}, {"at"}, {"time", Align::right}}};
  CounterRows counters;
  for (const Result& row : rows) {
    const std::string time = row.has_speed() ? format_microseconds(row.microseconds()) : "";
    table.add_row({row.variant, outcome_text(row), to_string(row.params),
                   (row.estimate() != nullptr ? "~" : "") + time});
    counters.push_back(row.passed() ? row.counters() : nullptr);
  }
  table.columns.insert(table.columns.end(),
                       {sectors_column(counters), conflicts_column(counters, paper),
                        active_lanes_column(counters, paper)});
  drop_empty(table.columns);
  add(std::move(table));
  add_unless_bare(goals_table(rows));

  std::set<Params> timed_at;
  for (const Result& row : rows) {
    if (row.has_speed()) timed_at.insert(row.params);
  }
  if (timed_at.size() > 1)
    add(Paragraph{"These attempts ran at different sizes, so their times cannot be compared.",
                  Tone::note});
  if (std::ranges::any_of(rows, &Result::estimate))
    add(Paragraph{"~ marks an estimate.", Tone::note});
}

void Composer::add_profile(const Entry& entry) {
  const Result& row = entry.row;
  if (row.profile.lines.empty() && row.profile.samples.empty()) return;
  add(Heading{4, fmt::format("{}, line by line", row.variant)});
  for (std::vector<Column>& columns : profile_tables(row, paper)) {
    drop_empty(columns);
    // The counts of requests and instructions give way, so that the code fits the page.
    std::erase_if(columns, [](const Column& each) {
      return each.heading.ends_with("\nrequests") || each.heading.ends_with("\ninstr.");
    });
    add(Table{std::move(columns), true});
  }
  if (row.counted && !row.counted->params.empty())
    add(Paragraph{
        fmt::format("The shares of time are estimated at {}, and the rest was counted at {}.",
                    to_string(row.params), to_string(row.counted->params)),
        Tone::note});
  if (row.profile.worst_access) add(Listing{render_access(*row.profile.worst_access, paper)});
}

void Composer::add_findings(const Entry& entry) {
  if (entry.row.evidence.findings.empty()) return;
  add(Heading{4, "Findings in " + entry.row.variant});
  add(Listing{render_findings(entry.row, paper)});
}

void Composer::add_source(const Entry& entry) {
  for (const auto& [name, source] : entry.row.code.sources) {
    const bool is_in_label = entry.row.variant.find(name) != std::string::npos;
    add(Heading{4,
                is_in_label ? entry.row.variant : fmt::format("{} ({})", name, entry.row.variant)});
    add(Listing{std::string(source.body()), "cuda"});
  }
}

void Composer::add_ladder(const Results& rows, const DeviceInfo& device, Show show) {
  LadderTable table = tabulate(rows, device, paper);
  const Column labels = table.speed.front();
  const std::string place = table.fixed.empty() ? "" : " at " + to_string(table.fixed);
  if (show != Show::charts) {
    add(Heading{4, "Results" + place});
    add_unless_bare({table.speed});
    table.counters.insert(table.counters.begin(), labels);
    add_unless_bare({table.counters});
    for (const std::string& note : table.notes) add(Paragraph{note + ".", Tone::note});
  }
  // One bar compares nothing.
  if (show != Show::tables &&
      (show == Show::charts || std::ranges::count_if(rows, &Result::has_speed) > 1))
    add_if_any(ladder_chart(rows, labels.cells, device.gpu));

  for (std::size_t k = 0; k < rows.size(); ++k) {
    for (const Goal& goal : show == Show::charts ? std::vector<Goal>{} : rows[k].marking.goals) {
      add(Paragraph{fmt::format("{} {} the goal {}: {} is {:.6g}; the goal is {} {:.6g}.",
                                labels.cells[k], goal.met ? "meets" : "misses", goal.id, goal.text,
                                goal.value, words_for(goal.bound), goal.limit),
                    Tone::note});
    }
    if (show == Show::both && !rows[k].evidence.findings.empty()) {
      add(Heading{4, "Findings in " + labels.cells[k]});
      add(Listing{render_findings(rows[k], paper)});
    }
    for (const Figure& figure :
         show == Show::tables ? std::vector<Figure>{} : rows[k].remarks.figures) {
      if (figure.kind == FigureKind::curves) {
        add_if_any(curves_chart(figure));
      } else {
        add(Listing{render_figures({&figure, 1}, paper).substr(1)});
      }
    }
  }
}

void Composer::add_occupancy(const Results& rows) {
  std::vector<std::vector<std::string>> cells;
  for (const Result& row : rows) {
    if (row.first_kernel() == nullptr) continue;
    const KernelReport& kernel = *row.first_kernel();
    const std::vector<std::string> line{kernel.name,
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
  add(Heading{4, "Occupancy"});
  add(table_of({{"first kernel", Align::left},
                {"block", right},
                {"registers", right},
                {"shared bytes", right},
                {"blocks on an SM", right},
                {"occupancy", right},
                {"limited by", Align::left}},
               distinct(cells)));
}

void Composer::add_if_any(std::optional<Chart> chart) {
  if (chart) add(std::move(*chart));
}

// Without the rows and columns that have nothing in them.
void Composer::add_unless_bare(Table table) {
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

Entries one_for_each_attempt(const Entries& entries, Prefer prefer) {
  Entries own;
  std::ranges::copy_if(entries, std::back_inserter(own), &Entry::is_own);
  Entries chosen;
  for (const Entries& same : grouped_by(own, [](const Entry& each) { return each.row.variant; })) {
    chosen.push_back(*std::ranges::max_element(same, {}, [&](const Entry& each) {
      const bool is_check = !each.row.marking.tallies.empty();
      return std::pair(
          prefer == Prefer::check ? is_check : !is_check && !each.row.profile.lines.empty(),
          &each - same.data());
    }));
  }
  std::ranges::stable_sort(chosen, {}, &Entry::attempt);
  return chosen;
}

Page standard_report(std::span<const Document> documents, const Course& course,
                     const std::string& title, const std::string& author, bool lists_all_sources) {
  Page page{title, {Heading{1, title}}};
  Composer composer(page);
  if (!author.empty()) composer.add(Paragraph{author});
  composer.add(Heading{2, "Machine and method"});
  composer.add_machines(documents);
  for (const Document& document : documents) {
    if (!document.program) continue;
    composer.add(Heading{2, "The program as a whole"});
    composer.add_program(document, *document.program);
  }

  std::set<Sources> listed;
  for (const Entries& entries :
       grouped_by(entries_of(documents), [](const Entry& each) { return each.row.lab; })) {
    const std::string& id = entries.front().row.lab;
    const LabSpec* const lab = course.find_lab(id);
    composer.add(Heading{2, lab == nullptr ? id : fmt::format("{} ({})", lab->title, id)});
    if (lab != nullptr) composer.add(Paragraph{lab->opening_question(), Tone::question});
    composer.add_runs(entries, Composer::Show::both);
    const Entries attempts = one_for_each_attempt(entries, Prefer::profile);
    if (attempts.size() > 1 && lab != nullptr) {
      composer.add(Heading{3, "From attempt to attempt"});
      composer.add_attempts(entries);
    }
    for (const Entry& entry : attempts) composer.add_profile(entry);
    for (const Entry& entry : entries) {
      if (!entry.is_own()) composer.add_profile(entry);
      if ((entry.is_own() || lists_all_sources) && listed.insert(entry.row.code.sources).second)
        composer.add_source(entry);
    }
  }
  return page;
}

}  // namespace gpulab::report

// The parts of a lab report. Each adds nothing where the results give it nothing to show.
#pragma once

#include "course/course.hpp"
#include "report/entries.hpp"
#include "report/page.hpp"

namespace gpulab::report {

class Composer {
 public:
  explicit Composer(Page& page) : page_(page) {}

  enum class Show { tables, charts, both };

  void add(Block block);
  void add_machines(std::span<const Document> documents);
  void add_program(const Document& document, const ProgramRecord& program);

  // These take the entries of one lab.
  void add_runs(const Entries& entries, Show show);
  void add_attempts(const Entries& entries);
  void add_profile(const Entry& entry);
  void add_findings(const Entry& entry);
  void add_source(const Entry& entry);

 private:
  void add_ladder(const std::vector<Result>& rows, const DeviceInfo& device, Show show);
  void add_occupancy(const std::vector<Result>& rows);
  void add_if_any(std::optional<Chart> chart);
  void add_unless_bare(Table table);

  Page& page_;
};

// A whole report, with no words of the learner's. The course gives the labs their titles and
// questions. Its own kernels are listed only if `lists_all_sources`.
Page standard_report(std::span<const Document> documents, const Course& course,
                     const std::string& title, const std::string& author, bool lists_all_sources);

// An attempt may have been checked, at many small sizes, and also profiled, at a GPU's size.
enum class Prefer { check, profile };
Entries one_for_each_attempt(const Entries& entries, Prefer prefer);

}  // namespace gpulab::report

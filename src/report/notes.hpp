// A report in the learner's own words: Markdown, with lines such as "@table transpose" where their
// results go. docs/reports.md lists those directives.
#pragma once

#include "course/course.hpp"
#include "report/page.hpp"
#include "results/document.hpp"

namespace gpulab::report {

class Notes {
 public:
  struct Directive {
    int line;
    std::string name;
    std::string operands;
  };

  // Throws a UsageError that names the line of a misspelled directive.
  Notes(std::string_view markdown, std::string file);

  // Those that its @results lines name.
  std::vector<std::string> results_files() const;
  // How many of a draft's questions have no answer yet.
  Index unanswered() const { return unanswered_; }

  // Whether a directive names this lab. @program names exec.
  bool mentions(const std::string& word) const;
  bool names_a_file() const;
  bool has_directives() const { return parts_.size() > 1; }

  // Throws a UsageError that names the line of a directive that has nothing to show.
  Page page(std::span<const Document> documents) const;

 private:
  std::string file_, title_;
  std::vector<std::variant<std::string, Directive>> parts_;
  Index unanswered_ = 0;
};

// Notes to start from: for each lab of `documents`, its questions, and directives for what they
// hold.
std::string draft_of_notes(std::span<const Document> documents,
                           const std::vector<std::string>& results_files, const Course& course,
                           const std::string& title, const std::string& author);

}  // namespace gpulab::report

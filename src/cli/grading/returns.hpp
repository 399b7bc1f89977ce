// What goes back to the gradebook and to the students: --roster, --gradescope and --feedback.
#pragma once

#include "cli/command.hpp"
#include "teaching/roster.hpp"

namespace gpulab::cli {

class Returns {
 public:
  // Refuses at once what could not be read or written later.
  Returns(const Arguments& arguments, const std::string& lab);

  // Gradescope hands its autograder one student's files.
  bool is_for_one_student() const;

  // Gives sentences on who is missing. Students take their names from the roster.
  std::vector<std::string> fill_in_roster(std::span<Result> results);

  // Gives sentences on what was written. `notes` go on the teacher's page.
  std::vector<std::string> write(std::span<const Result> results,
                                 const std::vector<std::string>& notes) const;

 private:
  std::filesystem::path marked_roster_, gradescope_, feedback_;
  std::optional<teaching::Roster> roster_;
};

}  // namespace gpulab::cli

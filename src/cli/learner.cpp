#include "cli/learner.hpp"

#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"
#include "os/files.hpp"
#include "progress/notebook.hpp"

namespace gpulab::cli {
namespace {

using progress::LabProgress;
using progress::Progress;
using progress::Step;

void if_possible(const std::function<void()>& use_state) try {
  use_state();
} catch (const UsageError&) {
  return;
}

}  // namespace

Progress known_progress() {
  Progress known;
  if_possible([&] { known = progress::read_progress(); });
  return known;
}

void remember(const LabSpec& lab, const std::function<void(LabProgress&)>& change) {
  if_possible([&] {
    progress::change_progress([&](Progress& all) {
      change(all.labs[lab.id]);
      const LabProgress& own = all.labs[lab.id];
      const int part = own.open_part(lab).value_or(1);
      if (all.lab != lab.id && own.files.contains(part)) all.exercise = own.files.at(part);
      all.lab = lab.id;
    });
  });
}

void remember_reading(const LabSpec& lab) {
  if_possible([&] {
    progress::change_progress([&](Progress& all) {
      all.labs[lab.id].read = true;
      if (all.lab.empty()) all.lab = lab.id;
    });
  });
}

void remember(const Document& document) {
  if_possible([&] { progress::keep_in_notebook(document); });
}

void remember_file(const LabSpec& lab, int part, const std::string& file, const Result* checked) {
  if_possible([&] {
    progress::change_progress([&](Progress& all) {
      LabProgress& own = all.labs[all.lab = lab.id];
      all.exercise = own.files[part] = std::filesystem::absolute(file).lexically_normal();
      all.checked_at = progress::now();
      if (checked == nullptr || !checked->passed()) return;
      own.solved.insert(part);
      own.goals_met = own.goals_met || std::ranges::all_of(checked->marking.goals, &Goal::met);
      if (const auto open = own.open_part(lab); open && own.files.contains(*open))
        all.exercise = own.files.at(*open);
    });
  });
}

std::string command_for(const progress::NextStep& next, const Course& course) {
  if (next.step == Step::check) return shell_line({"gpulab", "check", from_here(next.file)});
  std::vector<std::string> words{
      "gpulab", next.step == Step::read ? "explain" : std::string(name_of(next.step)),
      next.lab->id};
  if (!course.path.empty()) words.insert(words.end(), {"--labs", course.path});
  return shell_line(words);
}

std::string render_next(const std::optional<progress::NextStep>& next, const Course& course) {
  if (!next) return "You have finished every lab. `gpulab quiz` asks about them all.\n";
  constexpr std::array tasks{"read the lesson", "run the experiment", "begin the exercise",
                             "edit your file, and check it"};
  return fmt::format("Next, in lab {} of {}, {}:\n  {}\n", next->lab - course.labs.data() + 1,
                     course.labs.size(), tasks.at(static_cast<std::size_t>(next->step)),
                     command_for(*next, course));
}

}  // namespace gpulab::cli

#include "progress/progress.hpp"

#include <chrono>
#include <filesystem>

#include "progress/state_file.hpp"

namespace gpulab::progress {

void fields(LabProgress& lab, auto field) {
  field("read", lab.read);
  field("run", lab.run);
  field("files", lab.files);
  field("solved", lab.solved);
  field("goals_met", lab.goals_met);
}

void fields(Progress& progress, auto field) {
  field("lab", progress.lab);
  field("exercise", progress.exercise);
  field("checked_at", progress.checked_at);
  field("labs", progress.labs);
}

namespace {

constexpr const char* progress_file = "progress.json";

std::int64_t nanoseconds_at(std::chrono::system_clock::time_point time) {
  return std::chrono::nanoseconds(time.time_since_epoch()).count();
}

std::int64_t time_of_edit(const std::string& file) {
  std::error_code absent;
  const auto time = std::filesystem::last_write_time(file, absent);
  return absent ? 0 : nanoseconds_at(std::chrono::file_clock::to_sys(time));
}

}  // namespace

std::optional<int> LabProgress::open_part(const LabSpec& lab) const {
  for (int part = 1; lab.exercise && part <= std::ssize(lab.exercise->parts); ++part) {
    if (!solved.contains(part)) return part;
  }
  return std::nullopt;
}

std::optional<NextStep> Progress::next_in(const LabSpec& spec) const {
  const LabProgress own = of(spec.id);
  const std::optional<int> part = own.open_part(spec);
  // Whoever has begun the exercise is not sent back to the steps before it.
  if (own.files.empty() && !own.read) return NextStep{&spec, Step::read};
  if (own.files.empty() && !own.run && spec.can_run()) return NextStep{&spec, Step::run};
  if (!part) return std::nullopt;
  std::error_code absent;
  if (!own.files.contains(*part) || !std::filesystem::exists(own.files.at(*part), absent))
    return NextStep{&spec, Step::start};
  return NextStep{&spec, Step::check, own.files.at(*part)};
}

std::optional<NextStep> Progress::next_in(const Course& course) const {
  const LabSpec* const last = course.find_lab(lab);
  const std::size_t first = last == nullptr ? 0 : last - course.labs.data();
  for (std::size_t k = 0; k < course.labs.size(); ++k) {
    if (auto step = next_in(course.labs[(first + k) % course.labs.size()])) return step;
  }
  return std::nullopt;
}

std::string Progress::exercise_in_hand() const {
  if (time_of_edit(exercise) > checked_at) return exercise;
  std::pair latest{checked_at, exercise};
  for (const auto& [id, own] : labs) {
    for (const auto& [part, file] : own.files) {
      if (time_of_edit(file) > latest.first) latest = {time_of_edit(file), file};
    }
  }
  return latest.second;
}

std::int64_t now() { return nanoseconds_at(std::chrono::system_clock::now()); }

Progress read_progress() {
  Progress progress;
  read_state(progress_file, [&](const Json& state) { state.get_to(progress); });
  return progress;
}

void change_progress(const std::function<void(Progress&)>& change) {
  change_state(progress_file, [&](Json& state) {
    auto progress = state.get<Progress>();
    change(progress);
    state.update(Json(progress));
  });
}

}  // namespace gpulab::progress

#include "cli/grading/grader.hpp"

#include <atomic>
#include <future>

#include "cli/device_choice.hpp"
#include "cli/examining.hpp"
#include "compiler/toolkit.hpp"
#include "core/text.hpp"
#include "course/formats/json_keys.hpp"
#include "os/disk_cache.hpp"
#include "os/parallel.hpp"
#include "os/user_folders.hpp"
#include "results/formats/result_json.hpp"
#include "teaching/rubric.hpp"
#include "terminal/layout/progress_bar.hpp"

namespace gpulab::cli {
namespace {

namespace fs = std::filesystem;
using teaching::HandIn;

constexpr std::size_t largest_submission = std::size_t{4} << 20;

Json with_shown_names(const Json& json, const HandIn& hand_in) {
  if (json.is_string()) return hand_in.shown(json.get<std::string>());
  Json shown = json.is_object() ? Json::object() : json;
  if (json.is_object()) {
    for (const auto& item : json.items())
      shown[hand_in.shown(item.key())] = with_shown_names(item.value(), hand_in);
  } else if (json.is_array()) {
    for (Json& item : shown) item = with_shown_names(item, hand_in);
  }
  return shown;
}

Result unmarked(const HandIn& hand_in, const std::string& lab, std::string_view cause) {
  Result result{.lab = lab, .variant = learners_variant};
  result.end_as(Skipped{SkipCause::value, hand_in.shown(cause)});
  return result;
}

// Each core takes the next submission, with a worker of its own.
class Grader {
 public:
  Grader(const teaching::ClassDownload& download, const Arguments& arguments,
         std::shared_ptr<const Course> course, bool has_sandbox)
      : download_(download),
        arguments_(arguments),
        course_(std::move(course)),
        has_sandbox_(has_sandbox),
        results_(download.hand_ins().size()) {}

  Grading run() {
    std::vector<std::future<void>> cores(std::min<std::size_t>(usable_cores(), results_.size()));
    for (auto& core : cores) core = std::async(std::launch::async, [&] { work(); });

    ProgressBar progress(results_.size());
    for (auto& core : cores) {
      while (core.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
        progress.show(done_, "marking");
      core.get();
    }
    Grading grading{.reused = reused_, .is_finished = !is_interrupted_};
    for (auto& result : results_) {
      if (result) grading.results.push_back(std::move(*result));
    }
    return grading;
  }

 private:
  void work() try {
    Worker emulator;
    emulator.open(emulator_choice(arguments_), course_);
    for (std::size_t k = next_++; k < results_.size() && !is_interrupted_; k = next_++) {
      const HandIn& hand_in = download_.hand_ins()[k];
      Marking& marking = results_[k].emplace(result_of(hand_in, emulator)).marking;
      marking.submission = hand_in.submission;
      marking.student = hand_in.student;
      if (!hand_in.id.empty()) marking.student_id = hand_in.id;
      ++done_;
    }
  } catch (const Interrupted&) {
    is_interrupted_ = true;
  }

  Result result_of(const HandIn& hand_in, Worker& emulator) {
    if (!hand_in.obstacle.empty()) return unmarked(hand_in, named_lab(), hand_in.obstacle);
    std::map<int, Result> parts;
    for (const std::string& file : hand_in.files) {
      auto [part, result] = result_of_file(hand_in, file, emulator);
      if (result.skip() != nullptr) return result;
      parts[part] = std::move(result);
    }
    return teaching::of_all_parts(parts,
                                  course_->lab(parts.begin()->second.lab).required_exercise());
  }

  // Empty if each file's header is to name its lab.
  std::string named_lab() const {
    return arguments_.has("--lab") ? course_->lab(arguments_.value("--lab")).id : "";
  }

  // With the number of the part that the file answers.
  std::pair<int, Result> result_of_file(const HandIn& hand_in, const std::string& file,
                                        Worker& emulator) {
    std::string lab = named_lab();
    Settings overrides;
    if (!lab.empty()) overrides["lab"] = lab;
    try {
      read_source(file, largest_submission);
      exercises::Submission submission = exercises::read_submission(file, *course_, overrides);
      lab = submission.lab;
      const ExerciseSpec& exercise = course_->lab(lab).required_exercise();
      if (exercise.program && !arguments_.has("--run-programs"))
        throw UsageError("it is a whole program, which only --run-programs marks");
      if (has_sandbox_) submission.sandbox = Sandbox{visible_to(hand_in)};

      Result result = remembered_or_marked(hand_in, submission, emulator);
      add_repeat_command(result, arguments_, *course_);
      teaching::give_mark(result, exercise);
      return {submission.part, result};
    } catch (const UsageError& error) {
      return {1, unmarked(hand_in, lab, error.what())};
    }
  }

  // Each submission has a folder of its own in the cache, where no other can displace it.
  Result remembered_or_marked(const HandIn& hand_in, const exercises::Submission& submission,
                              Worker& emulator) {
    const DiskCache cache(cache_folder() / "marks" /
                          std::to_string(std::hash<std::string>{}(hand_in.submission)));
    const DiskCache::Parts key = all_that_counts(hand_in, submission);
    if (const auto kept = cache.find(key)) {
      ++reused_;
      return result_from_message(Json::from_cbor(kept->at(0)));
    }
    const Result result = mark(submission, arguments_, *course_, emulator, [&] {
      if (is_interrupted_) throw Interrupted();
    });
    const Json shown = with_shown_names(result_as_message(result), hand_in);
    std::string bytes;
    Json::to_cbor(shown, bytes);
    if (result.skip() == nullptr) cache.store(key, {bytes});
    return result_from_message(shown);
  }

  std::vector<std::string> visible_to(const HandIn& hand_in) const {
    std::vector<std::string> paths = download_.headers();
    if (!hand_in.folder.empty()) paths.push_back(hand_in.folder);
    return paths;
  }

  // The rubric is not among them, so a new one needs nothing marked again.
  DiskCache::Parts all_that_counts(const HandIn& hand_in,
                                   const exercises::Submission& submission) const {
    DiskCache::Parts key{stamp_of(fs::read_symlink("/proc/self/exe")),
                         stamp_of(toolkit::program("nvcc")),
                         to_text(course_->lab(submission.lab)),
                         hand_in.shown(submission.file),
                         read_file(submission.file),
                         has_sandbox_ ? "sandbox" : ""};
    for (const char* flag : {"--seed", "--gpu", "--timeout", "--strict"})
      key.push_back(arguments_.value(flag, "none"));
    for (const std::string& header : download_.headers()) key.push_back(read_file(header));
    for (const fs::path& file : teaching::headers_of(hand_in))
      key.insert(key.end(), {hand_in.shown(file.string()), read_file(file)});
    return key;
  }

  const teaching::ClassDownload& download_;
  const Arguments& arguments_;
  std::shared_ptr<const Course> course_;
  bool has_sandbox_;
  std::vector<std::optional<Result>> results_;
  std::atomic<std::size_t> next_ = 0, done_ = 0;
  std::atomic<Index> reused_ = 0;
  std::atomic<bool> is_interrupted_ = false;
};

}  // namespace

Grading mark_class(const teaching::ClassDownload& download, const Arguments& arguments,
                   const std::shared_ptr<const Course>& course, bool has_sandbox) {
  return Grader(download, arguments, course, has_sandbox).run();
}

}  // namespace gpulab::cli

#include "quiz/progress.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "json/json_file.hpp"
#include "os/descriptor.hpp"
#include "os/files.hpp"
#include "os/user_folders.hpp"

namespace gpulab::quiz {
namespace {

constexpr int progress_schema = 1;

std::filesystem::path progress_file() { return state_folder() / "quiz.json"; }

}  // namespace

Progress read_progress() {
  const std::string name = progress_file();
  if (std::error_code absent; !exists(progress_file(), absent)) return {};
  try {
    const Json json = read_json_file(name);
    if (json.at("schema").get<int>() > progress_schema)
      throw UsageError("{} is from a newer gpulab", name);
    return json.at("last_answer_right").get<Progress>();
  } catch (const Json::exception& error) {
    throw UsageError("{} is damaged: {}", name, message_of(error));
  }
}

void record_answer(const std::string& id, bool is_right) {
  std::error_code told_by_the_write;
  create_directories(state_folder(), told_by_the_write);
  // Two quizzes at once must not lose each other's answers.
  const Descriptor folder(open(state_folder().c_str(), O_RDONLY | O_CLOEXEC));
  flock(folder.number(), LOCK_EX);

  Progress progress = read_progress();
  progress[id] = is_right;
  write_file(progress_file(),
             to_text({{"schema", progress_schema}, {"last_answer_right", progress}}, 2) + "\n");
}

}  // namespace gpulab::quiz

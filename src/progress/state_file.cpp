#include "progress/state_file.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "json/json_file.hpp"
#include "os/descriptor.hpp"
#include "os/files.hpp"
#include "os/user_folders.hpp"

namespace gpulab::progress {
namespace {

constexpr int state_schema = 1;

}  // namespace

void read_state(const std::string& name, const std::function<void(const Json&)>& use) {
  const std::filesystem::path file = state_folder() / name;
  if (std::error_code absent; !exists(file, absent)) return use(Json::object());
  try {
    const Json json = read_json_file(file);
    if (json.at("schema").get<int>() > state_schema)
      throw UsageError("{} is from a newer gpulab", file.string());
    use(json);
  } catch (const Json::exception& error) {
    throw UsageError("{} is damaged: {}", file.string(), message_of(error));
  }
}

void change_state(const std::string& name, const std::function<void(Json&)>& change) {
  if (!state_folder().is_absolute()) throw UsageError("HOME is not set");
  make_folder(state_folder());
  const Descriptor folder(open(state_folder().c_str(), O_RDONLY | O_CLOEXEC));
  flock(folder.number(), LOCK_EX);
  read_state(name, [&](const Json& before) {
    Json after = before;
    after["schema"] = state_schema;
    change(after);
    if (after != before) write_file(state_folder() / name, to_text(after, 2) + "\n");
  });
}

}  // namespace gpulab::progress

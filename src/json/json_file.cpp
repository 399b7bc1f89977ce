#include "json/json_file.hpp"

#include "core/text.hpp"
#include "os/files.hpp"

namespace gpulab {

Json read_json_file(const std::filesystem::path& path) {
  constexpr int most_depth = 64;
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth <= most_depth) return true;
    throw UsageError("{} is nested more than {} deep", path.string(), most_depth);
  };

  const std::string text = read_file(path);
  if (trim(text).empty()) throw UsageError("{} is empty", path.string());
  try {
    return Json::parse(text, limit_depth);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size()) throw UsageError("{} is cut short", path.string());
    throw UsageError("{} is not JSON: {}", path.string(), message_of(error));
  } catch (const Json::exception& error) {
    throw UsageError("cannot read {}: {}", path.string(), message_of(error));
  }
}

std::string message_of(const Json::exception& error) {
  constexpr std::size_t most_shown = 200;
  const std::string whole = error.what();
  return whole.substr(whole.find("] ") + 2, most_shown);
}

}  // namespace gpulab

#include "report/gradescope.hpp"

#include "json/json.hpp"
#include "report/class_pages.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::report {

std::string gradescope_json(const Result& result) {
  Json tests = Json::array();
  for (const MarkPart& part : result.marking.mark_parts)
    tests += {{"name", words_of_id(part.name)}, {"score", part.earned}, {"max_score", part.weight}};
  // It refuses a file with no score, so work that is unmarked gets 0, and says so.
  const Json json{{"score", result.marking.mark.value_or(0)},
                  {"output", verdict_for_student(result)},
                  {"output_format", "text"},
                  {"tests", tests}};
  return to_text(json, 2) + "\n";
}

}  // namespace gpulab::report

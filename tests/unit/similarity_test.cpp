#include "teaching/similarity.hpp"

#include <gmock/gmock.h>

#include <regex>

#include "course/header.hpp"
#include "os/files.hpp"
#include "support/course.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;

// With other names, comments and layout, as a copier would leave it.
std::string disguised(std::string source) {
  for (const auto& [from, to] :
       {std::pair{"//.*", ""},
        {R"(\b(i|t|row|col|sum|tile|first|total|mine|lane|value|in|out|n)\b)", "my_$1"},
        {R"(\bconst )", ""},
        {R"(\bsize_t\b)", "unsigned long"},
        {";", " ; /* Step. */\n\n"}}) {
    source = std::regex_replace(source, std::regex(from), to);
  }
  return source;
}

teaching::Similarities among(const std::vector<std::string>& sources, const std::string& lab) {
  return teaching::find_similarities(sources, built_in_course().lab(lab).required_exercise());
}

TEST(Similarity, FindsEveryPlantedCopyAndNothingElse) {
  std::map<std::string, std::vector<std::string>> classes;
  for (const auto& file : std::filesystem::directory_iterator("tests/data/exercises/right")) {
    // These two are the solution with one line changed, and so no style of their own.
    if (file.path().stem() == "transpose-unpadded" ||
        file.path().stem() == "compaction-counts-by-atomics")
      continue;
    classes[read_header(read_file(file), "")["lab"]].push_back(read_file(file));
  }

  int flagged = 0;
  for (auto [lab, sources] : classes) {
    const std::size_t honest = sources.size();
    for (std::size_t k = 0; k < honest; ++k) sources.push_back(disguised(sources[k]));
    sources.push_back(disguised(built_in_course().lab(lab).required_exercise().parts[0].solution));
    const auto found = among(sources, lab);
    std::size_t unflagged = 0;
    for (std::size_t k = 0; k < sources.size(); ++k) {
      const std::size_t twin = k < honest ? k + honest : k < 2 * honest ? k - honest : k + 1;
      if (found.like[k].empty()) {
        ++unflagged;
        EXPECT_LE(std::ranges::count(sources[k], ';'), 5) << sources[k];
      } else {
        ++flagged;
        EXPECT_THAT(found.like[k], ElementsAre(twin)) << sources[k];
      }
    }
    EXPECT_EQ(found.natural, unflagged) << lab;
  }
  EXPECT_GE(flagged, 25);
}

TEST(Similarity, FlagsNoClassForTheNaturalAnswerOrTheStarter) {
  const std::string naive = read_file("tests/data/exercises/right/matmul-naive.cu");
  const std::string starter = built_in_course().lab("matmul").required_exercise().starter();
  std::vector<std::string> sources(12, naive);
  sources.resize(15, starter);
  const auto found = among(sources, "matmul");
  EXPECT_THAT(found.like, testing::Each(testing::IsEmpty()));
  EXPECT_EQ(found.natural, 12);
}

}  // namespace
}  // namespace gpulab::test

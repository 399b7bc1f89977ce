#include "course/glossary.hpp"

#include <regex>

#include "results/counters.hpp"
#include "support/course.hpp"
#include "support/folder.hpp"

namespace gpulab::test {
namespace {

const Glossary& glossary() {
  static const Glossary words(embedded_files());
  return words;
}

// A heading is looked up without its unit.
void expect_entry(const std::string& word, const std::string& place) {
  EXPECT_FALSE(glossary().find(word.substr(0, word.find(','))).empty())
      << "'" << word << "' of " << place;
}

void expect_entries(const std::string& text, const std::regex& pattern, const std::string& place) {
  for (std::sregex_iterator match(text.begin(), text.end(), pattern), end; match != end; ++match) {
    const std::string word = replace_all(match->str(1), "\\n", " ");
    if (!word.ends_with('?')) expect_entry(word, place);
  }
}

TEST(Glossary, HasEveryBoldTermCounterAndKindOfFinding) {
  for (const LabSpec& lab : built_in_course().labs)
    expect_entries(lab.lesson, std::regex(R"(\*\*([^*]+)\*\*)"), lab.id);
  for (const NamedCounter& counter : all_counters) expect_entry(counter.name, "the counters");
  for (const FindingKindInfo& kind : finding_kinds)
    expect_entry(std::string(kind.name), "the findings");
}

TEST(Glossary, HasEveryColumn) {
  const std::regex heading(
      R"re((?:[cC]olumn(?: \w+)?[({]|\btimed\(|table\.set\(|\.metric\(|review\.count\(|\br\.count\()\s*"([^"{]+)")re");
  const std::regex in_list(R"re(\{"(\w[^"{]*)", (?:Align::)?(?:left|right)\})re");
  for (const char* folder : {"src/terminal/views", "src/labs", "src/report"}) {
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.path().stem() == "class_pages") continue;
      for (const std::regex& pattern : {heading, in_list})
        expect_entries(read_file(file), pattern, file.path());
    }
  }
  // Those that are made from parts.
  for (const char* word :
       {"variant", "kernel", "time", "estimated time", "vs", "GB/s", "GFLOP/s", "work", "attempt"})
    expect_entry(word, "a table");
}

TEST(Glossary, HasOneWholeEntryForEachWord) {
  for (const Term& entry : glossary().terms()) {
    EXPECT_FALSE(entry.meaning.empty() || entry.french.empty() || entry.polish.empty())
        << entry.term;
    EXPECT_TRUE(entry.lab.empty() || built_in_course().find_lab(entry.lab) != nullptr)
        << entry.term;
    EXPECT_THAT(glossary().find(entry.term), testing::ElementsAre(&entry)) << entry.term;
  }
}

TEST(Glossary, IsReachedByExplainInThreeLanguages) {
  for (const auto& [word, term] : {std::pair{"Sectors", "sector:"},
                                   {"tile", "tile:"},
                                   {"cudaMalloc", "cudaMalloc:"},
                                   {"noyau", "kernel:"},
                                   {"JĄDRO", "kernel:"},
                                   {"wątki", "thread:"},
                                   {"konflikty banków", "bank conflict"},
                                   {"memoire partagee", "shared memory:"}}) {
    const CommandRun outcome = run(std::string("explain ") + word);
    EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr(term), Says("model-translated"))) << word;
  }
  EXPECT_THAT(run("explain secter").err, Says("did you mean 'sector'"));
}

}  // namespace
}  // namespace gpulab::test

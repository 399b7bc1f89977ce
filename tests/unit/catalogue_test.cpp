#include <gmock/gmock.h>

#include "cli/running.hpp"
#include "labs/registry.hpp"
#include "os/files.hpp"
#include "support/course.hpp"

namespace gpulab::test {
namespace {

TEST(Catalogue, HasADriverAndALessonForEachLab) {
  for (const auto& [id, driver] : labs::drivers())
    EXPECT_TRUE(built_in_course().find_lab(id)) << id;
  for (const LabSpec& lab : built_in_course().labs) {
    EXPECT_NE(labs::drivers().contains(lab.id), lab.recipe || !lab.example.empty()) << lab.id;
    EXPECT_THAT(lab.lesson, testing::StartsWith("# " + lab.title));
  }
}

TEST(Catalogue, IsWhatTheManualLists) {
  std::string table;
  for (const LabSpec& lab : built_in_course().labs)
    table += fmt::format("| `{}` | {} |\n", lab.id, lab.summary);
  EXPECT_THAT(read_file("docs/labs.md"), testing::HasSubstr("| --- |\n" + table + "\n"));
}

TEST(Catalogue, LeadsFromEachTopicToItsLab) {
  for (const LabSpec& lab : built_in_course().labs) {
    for (const std::string& topic : lab.topics) {
      EXPECT_EQ(built_in_course().lab_or_topic(topic).id, lab.id) << topic;
    }
  }
}

TEST(Catalogue, GivesNoParameterTheNameOfAGlobalFlag) {
  for (const cli::Option& option : cli::with_run_options({{"--variant"}, {"--labs"}})) {
    for (const LabSpec& lab : built_in_course().labs) {
      for (const ParamSpec& param : lab.params) EXPECT_NE("--" + param.name, option.name);
    }
  }
}

}  // namespace
}  // namespace gpulab::test

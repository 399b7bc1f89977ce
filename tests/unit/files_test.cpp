#include "os/files.hpp"

#include <gtest/gtest.h>

#include "core/error.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

TEST(Files, AreReplacedThroughALinkAndLeaveNothingBehind) {
  const TemporaryFolder folder;
  write_file(folder.path() / "real.json", "old");
  fs::create_symlink("real.json", folder.path() / "link.json");

  require_writable(folder.path() / "link.json");
  EXPECT_EQ(read_file(folder.path() / "real.json"), "old");
  write_file(folder.path() / "link.json", "new");
  EXPECT_EQ(read_file(folder.path() / "real.json"), "new");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST(Files, KeepTheirPermissionsWhenReplaced) {
  const TemporaryFolder folder;
  const fs::path marks = folder.path() / "marks.csv";
  const fs::perms for_the_owner = fs::perms::owner_read | fs::perms::owner_write;
  write_file(marks, "old");
  fs::permissions(marks, for_the_owner);
  write_file(marks, "new");
  EXPECT_EQ(fs::status(marks).permissions(), for_the_owner);
}

TEST(Files, ThatBelongTogetherAreAllKeptIfOneCannotBeWritten) {
  const TemporaryFolder folder;
  const fs::path chart = folder.path() / "chart.svg";
  write_file(chart, "old");
  EXPECT_THROW(write_files({{chart, "new"}, {folder.path() / "missing" / "report.md", "new"}}),
               UsageError);
  EXPECT_EQ(read_file(chart), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, AreRefusedPastTheLimitEvenIfEndless) {
  EXPECT_THROW(read_file("/dev/zero", 1 << 20), UsageError);
}

}  // namespace
}  // namespace gpulab

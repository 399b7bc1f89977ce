#include "os/disk_cache.hpp"

#include <gmock/gmock.h>

#include "os/files.hpp"

namespace gpulab {
namespace {

class CacheOnDisk : public testing::Test {
 protected:
  TemporaryFolder folder;
  DiskCache cache{folder.path() / "cache"};
  const DiskCache::Parts value{"", std::string("12:\0\xff", 5), " 7"};
};

TEST_F(CacheOnDisk, GivesBackAnyBytesForTheirOwnKeyOnly) {
  cache.store({"ab", "c"}, value);
  EXPECT_EQ(cache.find({"ab", "c"}), value);
  // So many that some must share its slot.
  for (std::size_t k = 0; k < 5 * DiskCache::slot_count; ++k) {
    ASSERT_EQ(cache.find({"ab", std::to_string(k)}), std::nullopt);
  }
  EXPECT_EQ(cache.find({"a", "bc"}), std::nullopt);
}

TEST_F(CacheOnDisk, IgnoresADamagedEntry) {
  cache.store({"key"}, value);
  const auto file = std::filesystem::directory_iterator(folder.path() / "cache")->path();
  const std::string whole = read_file(file);
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] ^= 1;
    for (const std::string& damaged : {changed, whole.substr(0, at)}) {
      write_file(file, damaged);
      EXPECT_EQ(cache.find({"key"}).value_or(value), value) << at;
    }
  }
}

TEST_F(CacheOnDisk, DoesWithoutAFolderThatItCannotMake) {
  write_file(folder.path() / "cache", "a file in the way");
  cache.store({"key"}, value);
  EXPECT_EQ(cache.find({"key"}), std::nullopt);
}

}  // namespace
}  // namespace gpulab

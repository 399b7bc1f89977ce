#include <gmock/gmock.h>

#include <algorithm>

#include "core/text.hpp"
#include "os/files.hpp"

namespace gpulab {
namespace {

TEST(Layers, IncludeOnlyThoseAboveThemInTheArchitecture) {
  std::vector<std::string> layers;
  for (const std::string& line : lines_of(read_file("docs/architecture.md"))) {
    if (line.starts_with("## ")) break;
    if (line.starts_with("| `")) layers.push_back(split(line, '`')[1]);
  }
  ASSERT_THAT(layers, testing::Contains("runner"));

  for (auto layer = layers.begin(); layer != layers.end(); ++layer) {
    for (const auto& file : std::filesystem::recursive_directory_iterator("src/" + *layer)) {
      for (const std::string& line : lines_of(file.is_regular_file() ? read_file(file) : "")) {
        if (!line.starts_with("#include \"")) continue;
        const std::string included = split(split(line, '"')[1], '/')[0];
        EXPECT_NE(std::find(layers.begin(), layer + 1, included), layer + 1)
            << file << " has " << line;
      }
    }
  }
}

}  // namespace
}  // namespace gpulab

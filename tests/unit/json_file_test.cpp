#include "json/json_file.hpp"

#include <gmock/gmock.h>

#include "os/files.hpp"

namespace gpulab {
namespace {

Json read_as_file(const std::string& text) {
  const TemporaryFolder folder;
  write_file(folder.path() / "f.json", text);
  return read_json_file(folder.path() / "f.json");
}

TEST(JsonFile, ReadsAsTheLibraryDoes) {
  for (const std::string& text :
       {read_file("labs.json"), std::string("7"), std::string("\xef\xbb\xbf[[], {}, null]"),
        std::string(R"({"z": 1, "a": [true, -2, 0.5, 18446744073709551615], "z": {"y": "x"}})")}) {
    EXPECT_EQ(read_as_file(text).dump(), Json::parse(text).dump());
  }
}

TEST(JsonFile, SaysWhatIsWrong) {
  EXPECT_TRUE(read_as_file(std::string(64, '[') + std::string(64, ']')).is_array());
  const std::map<std::string, std::string> causes{{std::string(1000, '['), "more than 64 deep"},
                                                  {"[1, 2", "is cut short"},
                                                  {"[1] 2", "is not JSON"},
                                                  {"1e999", "overflow"}};
  for (const auto& [text, cause] : causes) {
    const auto read = [&input = text] { read_as_file(input); };
    EXPECT_THAT(read, testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace gpulab

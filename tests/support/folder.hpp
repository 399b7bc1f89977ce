#pragma once

#include "core/text.hpp"
#include "json/json.hpp"
#include "os/files.hpp"
#include "support/cli.hpp"

namespace gpulab::test {

// A test that works in a folder of its own, which is also its home.
class InFolder : public testing::Test {
 protected:
  std::filesystem::path at(const std::string& name) const { return folder_.path() / name; }

  void put(const std::string& name, std::string_view content) const {
    create_directories(at(name).parent_path());
    write_file(at(name), content);
  }

  CommandRun shell(const std::string& line) const {
    return test::shell(fmt::format("cd '{}'; export HOME=$PWD; unset XDG_STATE_HOME; {}",
                                   folder_.path().string(), line));
  }

  CommandRun run(const std::string& arguments) const { return shell("gpulab " + arguments); }

  Json json(const std::string& name) const { return Json::parse(read_file(at(name))); }

 private:
  TemporaryFolder folder_;
};

// With each run of white space as one space, since messages wrap.
inline std::string unwrapped(std::string_view text) {
  std::string flat = replace_all(text, "\n", " ");
  flat.erase(std::ranges::unique(flat, [](char a, char b) { return a == ' ' && b == ' '; }).begin(),
             flat.end());
  return flat;
}

MATCHER_P(Says, words, "") { return unwrapped(arg).find(words) != std::string::npos; }

}  // namespace gpulab::test

#pragma once

#include <compare>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gpulab {

// The text of a source file. Copies share it, since every row of a sweep holds one.
class SourceText {
 public:
  SourceText(std::string text = "");

  const std::string& text() const { return content_->text; }

  // The same, with no byte order mark.
  std::string_view body() const;

  // Counted from 1, and without its ending.
  std::optional<std::string_view> line(int number) const;

  std::strong_ordering operator<=>(const SourceText& other) const {
    return content_ == other.content_ ? std::strong_ordering::equal : text() <=> other.text();
  }

 private:
  struct Content {
    std::string text;
    std::vector<std::string_view> lines;
  };

  std::shared_ptr<const Content> content_;
};

// By the names that messages give the files.
using Sources = std::map<std::string, SourceText>;

}  // namespace gpulab

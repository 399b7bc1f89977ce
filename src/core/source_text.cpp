#include "core/source_text.hpp"

#include "core/text.hpp"

namespace gpulab {

SourceText::SourceText(std::string text) {
  const auto content = std::make_shared<Content>(Content{std::move(text)});
  content_ = content;
  for (std::string_view rest = body(); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    content->lines.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
}

std::string_view SourceText::body() const {
  const std::string_view whole = text();
  return whole.substr(whole.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::optional<std::string_view> SourceText::line(int number) const {
  if (number < 1 || number > std::ssize(content_->lines)) return std::nullopt;
  return content_->lines[number - 1];
}

}  // namespace gpulab

// Small operations on text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

std::string lowercase(std::string_view text);
std::string_view trim(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Keeps empty parts, so that "1,,2" can be refused.
std::vector<std::string> split(std::string_view text, char separator);

// Without their endings, whether LF or CRLF.
std::vector<std::string> lines_of(std::string_view text);

// "a, b or c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction);

// "1 row" or "2 rows".
std::string counted(std::int64_t count, std::string_view noun);

// With each character that would act on a terminal, or not show, as an escape such as \x1b. So are
// bytes that are not UTF-8. Tabs and the ends of lines are kept.
std::string escape_controls(std::string_view text);
// For a name, in which the end of a line has no place.
std::string on_one_line(std::string_view text);

// Quoted where needed, so that it can be pasted into a shell.
std::string shell_line(const std::vector<std::string>& words);

// The end of a message about an unknown name: "did you mean 'x'?" where a candidate is close,
// else `otherwise`.
std::string suggestion(std::string_view name, const std::vector<std::string>& candidates,
                       std::string_view otherwise);

}  // namespace gpulab

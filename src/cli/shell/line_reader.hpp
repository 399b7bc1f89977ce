// Lines from the user: with editing on a terminal, and plain from a pipe.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace gpulab::cli {

using Words = std::vector<std::string>;

// What the last of the words, which may be empty, could become.
using Completer = std::function<Words(const Words&)>;

class LineReader {
 public:
  virtual ~LineReader() = default;

  // Nothing at the end of the input. Ctrl-C throws. Only a line that has a completer goes into the
  // history.
  virtual std::optional<std::string> read(const std::string& prompt,
                                          const Completer& completer) = 0;
};

bool is_interactive();
std::unique_ptr<LineReader> open_standard_input();

// Split as a shell would, by quotes and backslashes, but with nothing expanded.
Words words_of(const std::string& line);

}  // namespace gpulab::cli

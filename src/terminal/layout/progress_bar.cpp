#include "terminal/layout/progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>
#include <utility>

#include "core/text.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {
namespace {

constexpr const char* erase_line = "\r\x1b[K";

}  // namespace

ProgressBar::~ProgressBar() { hide(); }

void ProgressBar::hide() {
  if (std::exchange(visible_, false)) std::fputs(erase_line, stderr);
}

void ProgressBar::show(std::size_t done, std::string_view doing) {
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
  if (elapsed.count() < 0.5 || isatty(STDERR_FILENO) == 0) return;

  constexpr std::size_t width = 24;
  const std::string line =
      fmt::format("[{:<{}}] {}/{}  {:.0f} s  {}", std::string(width * done / total_, '#'), width,
                  done, total_, elapsed.count(), on_one_line(escape_controls(doing)));
  fmt::print(stderr, "{}{}", erase_line, line.substr(0, Terminal::of(stderr).width() - 1));
  visible_ = true;
}

}  // namespace gpulab

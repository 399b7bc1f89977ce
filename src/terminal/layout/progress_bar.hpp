#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

namespace gpulab {

// A bar on standard error. It shows only on a terminal, and only once the work proves long.
class ProgressBar {
 public:
  explicit ProgressBar(std::size_t total) : total_(total) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void show(std::size_t done, std::string_view doing);
  // Until it is shown again, so that something else may be printed.
  void hide();

 private:
  std::size_t total_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool visible_ = false;
};

}  // namespace gpulab

#include "core/parallel.hpp"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace gpulab {

void parallel_for(Index count, Index grain, const std::function<void(Index, Index)>& body) {
  const Index cores = std::max(1U, std::thread::hardware_concurrency());
  const Index part = std::max(grain, ceil_div(count, cores));

  std::vector<std::future<void>> helpers;
  for (Index begin = part; begin < count; begin += part) {
    helpers.push_back(
        std::async(std::launch::async, std::cref(body), begin, std::min(count, begin + part)));
  }
  body(0, std::min(count, part));
  for (auto& helper : helpers) helper.get();
}

}  // namespace gpulab

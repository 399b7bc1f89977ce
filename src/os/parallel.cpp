#include "os/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <future>
#include <vector>

namespace gpulab {

Index usable_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void parallel_for(Index count, Index grain, const std::function<void(Index, Index)>& body) {
  const Index part = std::max(grain, ceil_div(count, usable_cores()));

  std::vector<std::future<void>> helpers;
  for (Index begin = part; begin < count; begin += part) {
    helpers.push_back(
        std::async(std::launch::async, std::cref(body), begin, std::min(count, begin + part)));
  }
  body(0, std::min(count, part));
  for (auto& helper : helpers) helper.get();
}

}  // namespace gpulab

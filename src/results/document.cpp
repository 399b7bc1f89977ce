#include "results/document.hpp"

namespace gpulab {

Document merged(std::span<const Document> documents) {
  Document whole = documents.front();
  for (const Document& next : documents.subspan(1)) {
    whole.command += "\n" + next.command;
    for (Result result : next.results) {
      if (next.device_of(result).identity() != whole.device.identity())
        result.device = next.device_of(result);
      whole.results.push_back(std::move(result));
    }
  }
  return whole;
}

}  // namespace gpulab

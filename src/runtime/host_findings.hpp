// The mistakes that are the host's.
#pragma once

#include <cuda_runtime_api.h>
#include <set>
#include <vector>

#include "ptx/syntax.hpp"
#include "results/finding.hpp"

namespace gpulab::runtime {

using Site = ptx::SourceLine;

// "line 11", with the file if it is not that of `here`.
std::string line_name(const Site& there, const Site& here);

// A call returns this error. It becomes a failed-call finding, unless a closer one has been made.
struct CallFailed {
  cudaError_t code;
  std::string why;  // Empty if the mistake has been reported already, or is none.
};

inline void require(bool condition, cudaError_t code, std::string_view why) {
  if (!condition) throw CallFailed{code, std::string(why)};
}

// Keeps one of each kind for each line.
class HostFindings {
 public:
  void report(FindingKind kind, const Site& site, std::string message,
              Severity severity = Severity::error);
  void call_failed(const Site& site, std::string_view call, std::string_view error,
                   std::string_view why);
  // The program has looked at the errors so far, so they are only warnings.
  void errors_were_fetched();

  const std::vector<Finding>& list() const { return list_; }

 private:
  std::vector<Finding> list_;
  std::set<std::pair<FindingKind, Site>> known_;
  std::size_t fetched_ = 0;
};

}  // namespace gpulab::runtime

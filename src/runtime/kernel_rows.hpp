// A row for each kernel and geometry of a whole program, however often it is launched so.
#pragma once

#include <map>

#include "device/launch.hpp"
#include "results/result.hpp"

namespace gpulab::runtime {

class KernelRows {
 public:
  // Counts one more launch.
  Result& row_for(const KernelReport& kernel);
  void add_analysis(Result& row, const Analysis& analysis, Index bytes_used, bool keeps_lines);
  void add_time(Result& row, double microseconds);

  // Each with its mean estimate or median time, unless it has an error.
  std::vector<Result> finish();

 private:
  struct Row {
    Result result;
    std::vector<double> times;
    Estimate estimate;
    std::map<ptx::SourceLine, Counters> lines;
    std::map<ptx::SourceLine, Waits> line_times;
  };

  Row& entry_of(const Result& result) {
    return *rows_.at(result.variant + " " + to_string(result.params));
  }

  std::vector<std::unique_ptr<Row>> in_order_;
  std::map<std::string, Row*> rows_;
};

// Without the template arguments that make a library's names too long to read.
std::string short_name(const std::string& kernel);

}  // namespace gpulab::runtime

// Finds the row of one document that is most like a row of another.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>

#include "results/result.hpp"

namespace gpulab {

class NearestRow {
 public:
  explicit NearestRow(std::span<const Result> rows);

  // Of the same lab and variant, with the fewest other values; among equals, the latest. Null if
  // there is none. In a long sweep, a match in an earlier parameter comes first.
  const Result* to(const Result& row);

 private:
  struct Group {
    std::vector<const Result*> rows;
    std::set<std::string> split_by;
    std::map<Param, std::unique_ptr<Group>> parts;

    Group* part_with(const Param& param);
  };

  std::map<std::pair<std::string, std::string>, Group> variants_;
};

}  // namespace gpulab

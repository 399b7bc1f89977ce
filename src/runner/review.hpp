// What a driver can do once a variant has passed: read its buffers back, and add to its result.
#pragma once

#include <limits>

#include "core/figure.hpp"
#include "runner/buffer.hpp"

namespace gpulab {

struct Result;

class Review {
 public:
  Review(Device& device, Result& result, bool is_first)
      : device_(device), result_(result), is_first_(is_first) {}

  // Whether no other row of this problem has passed. What all rows share is best drawn once.
  bool is_first() const { return is_first_; }

  template <class T>
  std::vector<T> read(Buffer<T> buffer, Index most = std::numeric_limits<Index>::max()) const {
    std::vector<T> values(std::min(buffer.size(), most));
    device_.read(buffer.spec().address, std::as_writable_bytes(std::span(values)));
    return values;
  }

  // A column of the table. With a unit it is a measurement, and is shown to three digits.
  void metric(std::string name, double value, std::string unit = "");
  void note(std::string text);
  void draw(Figure figure);

 private:
  Device& device_;
  Result& result_;
  bool is_first_;
};

}  // namespace gpulab

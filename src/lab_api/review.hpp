// What a driver can do once a variant has passed: read its buffers back, and add to its result.
#pragma once

#include <limits>

#include "lab_api/steps.hpp"
#include "results/result.hpp"

namespace gpulab {

class Review {
 public:
  Review(Device& device, Commands commands, Watch watch, Result& result, bool is_first)
      : device_(device),
        commands_(std::move(commands)),
        watch_(std::move(watch)),
        result_(result),
        is_first_(is_first) {}

  const Result& result() const { return result_; }

  // Whether no other row of this problem has passed. What all rows share is best drawn once.
  bool is_first() const { return is_first_; }

  template <class T>
  std::vector<T> read(Buffer<T> buffer, Index most = std::numeric_limits<Index>::max()) const {
    std::vector<T> values(std::min(buffer.size(), most));
    device_.read(buffer.spec().address, std::as_writable_bytes(std::span(values)));
    return values;
  }

  std::vector<std::byte> read_bytes(const BufferSpec& buffer) const {
    std::vector<std::byte> bytes(buffer.layout.bytes());
    device_.read(buffer.address, bytes);
    return bytes;
  }

  // For experiments of the driver's own. As on a GPU, the blocks run in another order each time.
  void run_again() {
    watch_.order = {RunOrder::Kind::shuffled, watch_.order.seed + 1};
    device_.run(commands_, watch_);
  }
  void call(const HostCode& code) const { call_on(device_, code); }

  // What a kernel has counted with clock64() and left in `cycles`, or else the estimate of that.
  double clocked(Buffer<Index> cycles) const {
    const Estimate* const estimate = result_.estimate();
    return estimate != nullptr ? estimate->clocked_cycles : static_cast<double>(read(cycles)[0]);
  }

  // A column of the table. One with a unit is shown to three digits, unless it is whole.
  void metric(std::string name, double value, std::string unit) {
    std::get<Passed>(result_.outcome).metrics.push_back({std::move(name), value, std::move(unit)});
  }
  void count(std::string name, Index value) {
    metric(std::move(name), static_cast<double>(value), std::string(Metric::count_unit));
  }

  void note(std::string text) { result_.remarks.notes.push_back(std::move(text)); }

  void draw(std::optional<Figure> figure) {
    if (figure) result_.remarks.figures.push_back(std::move(*figure));
  }

 private:
  Device& device_;
  Commands commands_;
  Watch watch_;
  Result& result_;
  bool is_first_;
};

}  // namespace gpulab

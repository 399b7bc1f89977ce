// What both a lab and each of its variants can declare. See lab.hpp.
#pragma once

#include <deque>
#include <string>

#include "core/random.hpp"
#include "lab_api/review.hpp"
#include "results/params.hpp"

namespace gpulab {

class Scope {
 public:
  explicit Scope(Params params) : params_(std::move(params)) {}
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  Index integer(std::string_view name) const { return std::get<Index>(value(name)); }
  double number(std::string_view name) const { return std::get<double>(value(name)); }
  std::string choice(std::string_view name) const { return std::get<std::string>(value(name)); }
  Dim3 shape(std::string_view name) const;
  bool flag(std::string_view name) const { return text(name) == "on"; }
  // The user's data or path, if it was given.
  std::optional<std::string> text(std::string_view name) const;

  // Skips the variant, or the whole problem, unless `condition` holds.
  static void require(bool condition, std::string_view reason);

  // Random data, each element made by `fill` from a Draw. Kernels must leave it as it is.
  template <class Fill, class T = std::invoke_result_t<const Fill&, Draw>>
  Buffer<T> input(std::string name, Index count, const Fill& fill) {
    const auto buffer = scratch<T>(std::move(name), count);
    buffer.spec().generate = [count, fill = std::decay_t<Fill>(fill)](
                                 Index first, std::span<std::byte> data, std::uint64_t seed,
                                 Trial trial) {
      for (Index k = 0, i = first; k < std::ssize(data); k += sizeof(T), ++i)
        *reinterpret_cast<T*>(&data[k]) = fill(Draw{random_bits(seed, i), i, count, trial});
    };
    return buffer;
  }

  // The same, with given values.
  template <class T>
  Buffer<T> input(std::string name, std::vector<T> values) {
    const auto kept = std::make_shared<const std::vector<T>>(std::move(values));
    const auto buffer = input(std::move(name), std::ssize(*kept),
                              [=](const Draw& draw) { return (*kept)[draw.index]; });
    buffer.spec().is_given = true;
    return buffer;
  }

  // An array that kernels must fill with what `expected` gives: see make_reference.
  template <class T, class Expected>
  Buffer<T> output(std::string name, Index count, const Expected& expected) {
    const auto buffer = scratch<T>(std::move(name), count);
    expect(buffer, expected);
    return buffer;
  }

  // Makes an input an output too, for kernels that work in place.
  template <class T, class Expected>
  static void expect(Buffer<T> buffer, const Expected& expected) {
    buffer.spec().reference = [reference = make_reference<T>(expected)](Trial trial) {
      return [check = reference(trial)](std::span<const std::byte> bytes) {
        return check({reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)});
      };
    };
  }

  // An array that nobody checks.
  template <class T>
  Buffer<T> scratch(std::string name, Index count) {
    buffers_.push_back({.layout = {std::move(name), count, sizeof(T)}, .type = &typeid(T)});
    return Buffer<T>(buffers_.back());
  }

  void work(Work amount) { work_ = amount; }

  // Called for each row that has passed, while its buffers still hold its results.
  void review(std::function<void(Review&)> look) { reviews_.push_back(std::move(look)); }

  // The same, for what depends on time. On the emulator it comes after the estimate at full size,
  // and so must not read the buffers.
  void review_time(std::function<void(Review&)> look) { time_reviews_.push_back(std::move(look)); }

  // For the runner.
  void run_reviews(Review& review) const;
  void run_time_reviews(Review& review) const;
  const Params& params() const { return params_; }
  std::deque<BufferSpec>& buffers() { return buffers_; }
  const Work& work() const { return work_; }

 private:
  const Value& value(std::string_view name) const { return value_of(params_, name); }

  Params params_;
  std::deque<BufferSpec> buffers_;  // A deque, so that handles stay valid as it grows.
  Work work_;
  std::vector<std::function<void(Review&)>> reviews_, time_reviews_;
};

}  // namespace gpulab

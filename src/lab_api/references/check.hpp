// Comparing a kernel's output with what the CPU computed.
#pragma once

#include <cmath>
#include <functional>
#include <initializer_list>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab_api/inputs.hpp"
#include "os/parallel.hpp"

namespace gpulab {

// An exact value, and how far rounding could take a correct kernel from it.
struct Bounded {
  double value = 0;
  double tolerance = 0;
};

// How far a float sum of `terms` values, added in any order, may stray. `norm` is the root of the
// sum of their squares. docs/measuring.md derives it.
double sum_tolerance(Index terms, double norm, double sum);

template <class Range = std::initializer_list<double>>
Bounded bounded_sum(const Range& terms) {
  double sum = 0;
  double squares = 0;
  for (const double term : terms) {
    sum += term;
    squares += term * term;
  }
  return {sum, sum_tolerance(std::ssize(terms), std::sqrt(squares), sum)};
}

struct Mismatch {
  Index index = 0;
  double actual = 0;
  Bounded expected;
  bool is_past_the_end = false;  // Of a list, so that nothing should be there.

  // It still holds the poison, in which every bit is set.
  bool is_unwritten() const;
};

struct Verdict {
  static constexpr Index most_kept = 1 << 17;

  double max_error = 0;
  double tolerance = 0;  // Of the element that has the largest error.
  Index wrong = 0;
  std::vector<Mismatch> mismatches;  // The first of them.
  std::string method;                // Set if the elements were not simply compared one by one.

  void add(Index index, double actual, Bounded expected, Trial trial) {
    if (actual == expected.value) return;
    if (trial == Trial::exact) expected.tolerance = 0;
    const double error = std::abs(actual - expected.value);
    if (error > max_error) {
      max_error = std::min(error, std::numeric_limits<double>::max());  // JSON has no infinity.
      tolerance = expected.tolerance;
    }
    // Written this way round so that NaN fails.
    if (!(error <= expected.tolerance) && wrong++ < most_kept)
      mismatches.push_back({index, actual, expected});
  }

  void merge(const Verdict& other);
};

template <class T>
using Checker = std::function<Verdict(std::span<const T> actual)>;

// Does the CPU's work for one trial, once for all variants.
template <class T>
using Reference = std::function<Checker<T>(Trial)>;

// For outputs that several variants each declare for themselves.
template <class T>
Reference<T> shared_reference(const Reference<T>& reference) {
  return [=, checkers = std::make_shared<std::map<Trial, Checker<T>>>()](Trial trial) {
    if (!checkers->contains(trial)) (*checkers)[trial] = reference(trial);
    return checkers->at(trial);
  };
}

// `expected(i)` gives a Bounded, or a plain value that must be matched exactly.
template <class T, class Expected>
Verdict compare_each(std::span<const T> actual, const Expected& expected, Trial trial) {
  Verdict whole;
  std::mutex merging;
  parallel_for(std::ssize(actual), 1 << 16, [&](Index begin, Index end) {
    Verdict part;
    for (Index i = begin; i < end; ++i) {
      if constexpr (std::is_same_v<decltype(expected(i)), Bounded>) {
        part.add(i, actual[i], expected(i), trial);
      } else {
        part.add(i, actual[i], {static_cast<double>(expected(i))}, trial);
      }
    }
    const std::scoped_lock lock(merging);
    whole.merge(part);
  });
  return whole;
}

// A driver states what it expects in one of three ways: by a function from an index to that
// element, by a function that returns all elements, or by a Reference of its own.
template <class T, class Expected>
Reference<T> make_reference(const Expected& expected) {
  if constexpr (std::is_invocable_v<Expected, Trial>) {
    return expected;
  } else if constexpr (std::is_invocable_v<Expected, Index>) {
    return [=](Trial trial) {
      return [=](std::span<const T> actual) { return compare_each(actual, expected, trial); };
    };
  } else {
    return [=](Trial trial) {
      const auto all = std::make_shared<const decltype(expected())>(expected());
      return make_reference<T>([=](Index i) { return all->at(i); })(trial);
    };
  }
}

}  // namespace gpulab

// The things of one kind that a program knows by handle.
#pragma once

#include <map>

#include "core/geometry.hpp"
#include "runtime/host_findings.hpp"

namespace gpulab::runtime {

template <class T>
class Handles {
 public:
  // `kind` is such as "event".
  explicit Handles(std::string kind) : kind_(std::move(kind)) {}

  Address add(T thing) {
    things_.emplace(next_ += 64, std::move(thing));
    return next_;
  }

  T* find(Address handle) {
    const auto found = things_.find(handle);
    return found == things_.end() ? nullptr : &found->second;
  }

  // These throw CallFailed if there is none.
  T& at(Address handle) {
    T* const thing = find(handle);
    if (thing == nullptr)
      throw CallFailed{cudaErrorInvalidResourceHandle,
                       "that " + kind_ + " was never created, or has been destroyed"};
    return *thing;
  }

  void remove(Address handle) {
    at(handle);
    things_.erase(handle);
  }

 private:
  std::string kind_;
  Address next_ = 1 << 12;
  std::map<Address, T> things_;
};

}  // namespace gpulab::runtime

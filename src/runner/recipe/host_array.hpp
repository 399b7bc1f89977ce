// The CPU's copy of a buffer, whose type is known only from a lab.json.
#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "course/recipe.hpp"

namespace gpulab {

// It starts out poisoned, with every bit set, and so does a margin at each end. A reference that
// strays there then gives NaN, or leaves a trace.
class HostArray {
 public:
  HostArray(const BufferRecipe& recipe, Index count)
      : recipe_(&recipe),
        width_(with_type(recipe.type, [](auto element) { return sizeof element; })),
        storage_(count * width_ + 2 * margin, poison) {}

  const BufferRecipe& recipe() const { return *recipe_; }
  Index size() const { return std::ssize(bytes()) / width_; }
  std::span<std::byte> bytes() { return {&storage_[margin], storage_.size() - 2 * margin}; }
  std::span<const std::byte> bytes() const {
    return {&storage_[margin], storage_.size() - 2 * margin};
  }

  // Of these bytes, or of others with the same type.
  double at(Index i) const { return at(bytes(), i); }
  double at(std::span<const std::byte> from, Index i) const {
    return with_type(recipe_->type, [&](auto element) {
      std::memcpy(&element, &from[i * width_], sizeof element);
      return static_cast<double>(element);
    });
  }

  bool has_same_bits(std::span<const std::byte> other, Index i) const {
    return std::memcmp(&bytes()[i * width_], &other[i * width_], width_) == 0;
  }

  void set(Index i, double value) {
    with_type(recipe_->type, [&](auto element) {
      element = static_cast<decltype(element)>(value);
      std::memcpy(&bytes()[i * width_], &element, sizeof element);
    });
  }

  void unset(Index i) { std::ranges::fill(bytes().subspan(i * width_, width_), poison); }

  bool has_clean_margins() const {
    const std::span all(storage_);
    return std::ranges::count(all.first(margin), poison) +
               std::ranges::count(all.last(margin), poison) ==
           2 * margin;
  }

 private:
  static constexpr Index margin = 4096;
  static constexpr std::byte poison{0xff};

  const BufferRecipe* recipe_;
  Index width_;
  std::vector<std::byte> storage_;
};

}  // namespace gpulab

// What a lab's reference makes of one set of inputs, and how near a kernel must come to it.
#pragma once

#include "lab_api/buffer.hpp"
#include "runner/recipe/host_array.hpp"

namespace gpulab {

// One for each buffer of the recipe that is not scratch, in its order.
using HostArrays = std::vector<HostArray>;

// With the inputs of `buffers`, and the outputs as a kernel finds them.
HostArrays arrays_before(const Recipe& recipe, const std::vector<const BufferSpec*>& buffers);

// Throws a LabError if the reference writes outside them.
HostArrays after_reference(const Recipe& recipe, const Params& problem, HostArrays arrays);

class Answer {
 public:
  // Throws a LabError if the reference leaves an output unwritten or not finite.
  Answer(const Recipe& recipe, const Params& problem, const HostArrays& before, Trial trial);

  Verdict judge(std::size_t array, std::span<const std::byte> actual) const;

 private:
  void require_finite(const Recipe& recipe, const Params& problem, const HostArrays& before) const;

  HostArrays right_;
  std::vector<std::vector<float>> derived_;  // The tolerance of each element, where none is stated.
  bool is_exact_ = false;                    // Nothing was rounded, and all results are whole.
  Trial trial_;
};

}  // namespace gpulab

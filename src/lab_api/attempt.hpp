// A learner's kernels, as a lab's driver launches them.
#pragma once

#include "lab_api/lab.hpp"

namespace gpulab {

// The geometry that the learner chose.
struct Tiling {
  Dim3 block;
  Dim3 tile;                 // The elements that one block covers.
  std::optional<Dim3> grid;  // If it is not to depend on the size.
  Index shared_bytes = 0;
};

class Attempt {
 public:
  // `starter` is the text of the exercise, which shows how each kernel must be declared.
  Attempt(std::vector<Kernel> kernels, Tiling tiling, std::string starter)
      : kernels_(std::move(kernels)), tiling_(tiling), starter_(std::move(starter)) {}

  Dim3 grid_over(Dim3 extent) const;

  // Throws a UsageError unless the learner has that kernel, and it takes such arguments.
  template <class... Args>
  void launch(Variant& v, const std::string& name, Dim3 grid, Args... arguments) const {
    v.launch(kernel(name, {kind_of<Args>()...}), grid, tiling_.block,
             SharedBytes{tiling_.shared_bytes}, arguments...);
  }

 private:
  enum class Kind { pointer, integer, real };

  template <class T>
  static constexpr Kind kind_of() {
    if (std::is_integral_v<T>) return Kind::integer;
    return std::is_floating_point_v<T> ? Kind::real : Kind::pointer;
  }

  const Kernel& kernel(const std::string& name, const std::vector<Kind>& arguments) const;
  const Kernel& kernel_named(const std::string& name) const;
  std::string declaration(const std::string& name) const;

  std::vector<Kernel> kernels_;
  Tiling tiling_;
  std::string starter_;
};

}  // namespace gpulab

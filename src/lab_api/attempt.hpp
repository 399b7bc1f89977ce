// A learner's kernels, as a lab's driver launches them.
#pragma once

#include "course/header.hpp"
#include "lab_api/lab.hpp"

namespace gpulab {

enum class ArgumentKind { pointer, integer, real };

constexpr auto names_of(ArgumentKind /*tag*/) {
  return std::to_array<std::string_view>({"pointer", "integer", "float"});
}

bool takes(const Kernel& kernel, const std::vector<ArgumentKind>& arguments);

class Attempt {
 public:
  // `starter` is the text of the exercise, which shows how each kernel must be declared.
  Attempt(std::vector<Kernel> kernels, Tiling tiling, std::string starter)
      : kernels_(std::move(kernels)), tiling_(tiling), starter_(std::move(starter)) {}

  const Tiling& tiling() const { return tiling_; }
  Dim3 grid_over(Dim3 extent) const { return tiling_.grid_over(extent); }

  // Throws a UsageError unless the learner has that kernel, and it takes such arguments.
  const Kernel& kernel(const std::string& name, const std::vector<ArgumentKind>& arguments) const;

  template <class... Args>
  void launch(Variant& v, const std::string& name, Dim3 grid, Args... arguments) const {
    v.launch(kernel(name, {kind_of<Args>()...}), grid, tiling_.block,
             SharedBytes{tiling_.shared_bytes}, arguments...);
  }

 private:
  template <class T>
  static constexpr ArgumentKind kind_of() {
    if (std::is_integral_v<T>) return ArgumentKind::integer;
    return std::is_floating_point_v<T> ? ArgumentKind::real : ArgumentKind::pointer;
  }

  const Kernel& kernel_named(const std::string& name) const;
  std::string declaration(const std::string& name) const;

  std::vector<Kernel> kernels_;
  Tiling tiling_;
  std::string starter_;
};

}  // namespace gpulab

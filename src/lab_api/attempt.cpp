#include "lab_api/attempt.hpp"

#include "compiler/signature.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab {
namespace {

constexpr std::string_view kernel_prefix = "__global__ void ";

}  // namespace

Dim3 Attempt::grid_over(Dim3 extent) const {
  return tiling_.grid.value_or(
      Dim3(ceil_div(extent.x, tiling_.tile.x), ceil_div(extent.y, tiling_.tile.y)));
}

const Kernel& Attempt::kernel(const std::string& name, const std::vector<Kind>& arguments) const {
  const Kernel& found = kernel_named(name);
  const Signature signature = signature_of(found);
  const auto takes = [&](std::size_t k) {
    const ptx::Variable& compiled = found.function().parameters[k];
    const bool wants_pointer = arguments[k] == Kind::pointer;
    return !compiled.is_array && compiled.bytes() >= (wants_pointer ? 8 : 4) &&
           signature.parameters[k].is_pointer.value_or(wants_pointer) == wants_pointer &&
           ptx::is_float(compiled.type) == (arguments[k] == Kind::real);
  };

  bool fits = signature.parameters.size() == arguments.size();
  for (std::size_t k = 0; fits && k < arguments.size(); ++k) fits = takes(k);
  if (fits) return found;
  throw UsageError("{} does not take what the exercise passes; declare it as {}",
                   to_string(signature), declaration(name));
}

const Kernel& Attempt::kernel_named(const std::string& name) const {
  const auto is_wanted = [&](const Kernel& kernel) { return answers_to(kernel.function(), name); };
  const auto matches = std::ranges::count_if(kernels_, is_wanted);
  if (matches == 1) return *std::ranges::find_if(kernels_, is_wanted);
  if (matches > 1) throw UsageError("there are {} kernels named {}; keep one", matches, name);

  // Where there is one kernel on each side, its name does not matter.
  if (kernels_.size() == 1 && starter_.find(kernel_prefix) == starter_.rfind(kernel_prefix)) {
    return kernels_.front();
  }
  throw UsageError("there is no kernel named {}; declare it as {}", name, declaration(name));
}

std::string Attempt::declaration(const std::string& name) const {
  const auto rest = starter_.substr(starter_.find(fmt::format("{}{}(", kernel_prefix, name)));
  std::string joined;
  for (const std::string& line : lines_of(rest.substr(0, rest.find(')') + 1))) {
    joined += fmt::format("{} ", trim(line));
  }
  return std::string(trim(joined));
}

}  // namespace gpulab

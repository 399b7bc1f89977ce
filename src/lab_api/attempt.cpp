#include "lab_api/attempt.hpp"

#include <fmt/ranges.h>

#include "compiler/signature.hpp"
#include "core/error.hpp"
#include "core/tokens.hpp"

namespace gpulab {
namespace {

constexpr std::string_view kernel_mark = "__global__";

}  // namespace

bool takes(const Kernel& kernel, const std::vector<ArgumentKind>& arguments) {
  const Signature signature = signature_of(kernel);
  const auto suits = [&](std::size_t k) {
    const ptx::Variable& compiled = kernel.function().parameters[k];
    const bool wants_pointer = arguments[k] == ArgumentKind::pointer;
    return !compiled.is_array && compiled.bytes() >= (wants_pointer ? 8 : 4) &&
           signature.parameters[k].is_pointer.value_or(wants_pointer) == wants_pointer &&
           ptx::is_float(compiled.type) == (arguments[k] == ArgumentKind::real);
  };

  bool fits = signature.parameters.size() == arguments.size();
  for (std::size_t k = 0; fits && k < arguments.size(); ++k) fits = suits(k);
  return fits;
}

const Kernel& Attempt::kernel(const std::string& name,
                              const std::vector<ArgumentKind>& arguments) const {
  const Kernel& found = kernel_named(name);
  if (takes(found, arguments)) return found;
  std::vector<std::string_view> kinds;
  for (const ArgumentKind kind : arguments) kinds.push_back(name_of(kind));
  throw UsageError("{} does not take what the exercise passes, which is ({}); declare it as {}",
                   to_string(signature_of(found)), fmt::join(kinds, ", "), declaration(name));
}

const Kernel& Attempt::kernel_named(const std::string& name) const {
  const auto is_wanted = [&](const Kernel& kernel) { return answers_to(kernel.function(), name); };
  const auto matches = std::ranges::count_if(kernels_, is_wanted);
  if (matches == 1) return *std::ranges::find_if(kernels_, is_wanted);
  if (matches > 1) throw UsageError("there are {} kernels named {}; keep one", matches, name);

  // Where there is one kernel on each side, its name does not matter.
  if (kernels_.size() == 1 && std::ranges::count(tokens_of(starter_), kernel_mark) <= 1) {
    return kernels_.front();
  }
  throw UsageError("there is no kernel named {}; declare it as {}", name, declaration(name));
}

std::string Attempt::declaration(const std::string& name) const {
  const Tokens tokens = tokens_of(starter_);
  const auto call = std::ranges::search(tokens, Tokens{name, "("});
  if (call.empty()) return fmt::format("a {} function named {}", kernel_mark, name);
  const std::string_view rest(call.back().data() + 1);
  return fmt::format("{} void {}({})", kernel_mark, name, fmt::join(split_arguments(rest), ", "));
}

}  // namespace gpulab

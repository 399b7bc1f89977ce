#include "runner/scope.hpp"

#include "core/error.hpp"

namespace gpulab {

void Scope::require(bool condition, std::string_view reason) {
  if (!condition) throw UsageError("{}", reason);
}

const Value& Scope::value(std::string_view name) const {
  const Value* found = find(params_, name);
  if (found == nullptr) {
    throw std::logic_error(fmt::format("labs.json does not give '{}' to this scope", name));
  }
  return *found;
}

}  // namespace gpulab

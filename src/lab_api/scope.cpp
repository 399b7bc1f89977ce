#include "lab_api/scope.hpp"

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace gpulab {

Dim3 Scope::shape(std::string_view name) const { return parse_shape(name, to_string(value(name))); }

std::optional<std::string> Scope::text(std::string_view name) const {
  return find(params_, name) != nullptr ? std::optional(choice(name)) : std::nullopt;
}

void Scope::run_reviews(Review& review) const {
  for (const auto& look : reviews_) look(review);
}

void Scope::require(bool condition, std::string_view reason) {
  if (!condition) throw UsageError("{}", reason);
}

void Scope::run_time_reviews(Review& review) const {
  for (const auto& look : time_reviews_) look(review);
}

}  // namespace gpulab

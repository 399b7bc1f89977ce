#include "runner/recipe/answer.hpp"

#include <cfenv>

#include "core/error.hpp"
#include "core/text.hpp"
#include "runner/recipe/reference.hpp"
#include "runner/recipe/tolerance.hpp"

namespace gpulab {
namespace {

ReferenceArgument argument_named(const std::string& name, const Params& problem,
                                 HostArrays& arrays) {
  for (HostArray& array : arrays) {
    if (array.recipe().name == name) return {array.bytes().data()};
  }
  const auto param = std::ranges::find(
      problem, lowercase(name), [](const Param& each) { return replace_all(each.name, "-", "_"); });
  if (const Index* const integer = std::get_if<Index>(&param->value))
    return {nullptr, *integer, static_cast<double>(*integer)};
  const double real = std::get<double>(param->value);
  return {nullptr, static_cast<Index>(real), real};
}

bool holds_small_whole_numbers(const HostArray& array) {
  for (Index i = 0; i < array.size(); ++i) {
    if (!(std::abs(array.at(i)) <= 0x1p22) || array.at(i) != std::floor(array.at(i))) return false;
  }
  return true;
}

}  // namespace

HostArrays arrays_before(const Recipe& recipe, const std::vector<const BufferSpec*>& buffers) {
  HostArrays arrays;
  for (const BufferSpec* spec : buffers) {
    const BufferRecipe& buffer = *recipe.buffer(spec->layout.name);
    HostArray& array = arrays.emplace_back(buffer, spec->layout.count);
    if (buffer.has_data()) std::memcpy(array.bytes().data(), spec->host, array.bytes().size());
    if (!buffer.starts) continue;
    for (Index i = 0; i < array.size(); ++i) array.set(i, *buffer.starts);
  }
  return arrays;
}

HostArrays after_reference(const Recipe& recipe, const Params& problem, HostArrays arrays) {
  std::vector<ReferenceArgument> arguments;
  for (const std::string& name : recipe.reference_arguments)
    arguments.push_back(argument_named(name, problem, arrays));
  const ReferenceFunction reference = reference_of(recipe);
  std::feclearexcept(FE_INEXACT);
  reference(arguments.data());
  for (const HostArray& array : arrays) {
    if (array.has_clean_margins()) continue;
    throw LabError("{}/{} writes outside {} at {}", recipe.folder, reference_file,
                   array.recipe().name, to_string(problem));
  }
  return arrays;
}

Answer::Answer(const Recipe& recipe, const Params& problem, const HostArrays& before, Trial trial)
    : right_(after_reference(recipe, problem, before)), trial_(trial) {
  if (trial == Trial::exact) {
    is_exact_ = std::fetestexcept(FE_INEXACT) == 0 &&
                std::ranges::all_of(right_, [](const HostArray& array) {
                  return !array.recipe().derives_tolerance() || holds_small_whole_numbers(array);
                });
    return;
  }
  require_finite(recipe, problem, before);
  derived_ = derive_tolerances(before, right_, [&](HostArrays changed) {
    return after_reference(recipe, problem, std::move(changed));
  });
}

Verdict Answer::judge(std::size_t array, std::span<const std::byte> actual) const {
  const HostArray& right = right_[array];
  const BufferRecipe& buffer = right.recipe();
  if (trial_ == Trial::exact && !(is_exact_ && buffer.derives_tolerance())) return {};

  const auto expected = [&](Index i) -> Bounded {
    const double value = right.at(i);
    if (trial_ == Trial::exact) return {value, tolerance_on_whole_numbers(value)};
    if (buffer.derives_tolerance()) return {value, derived_[array][i]};
    // A double cannot tell all 64-bit integers apart.
    if (!is_real(buffer.type) && right.at(actual, i) == value && !right.has_same_bits(actual, i))
      return {std::nextafter(value, 0)};
    return {value,
            buffer.tolerance.value_or(0) + buffer.relative_tolerance.value_or(0) * std::abs(value)};
  };
  return with_type(buffer.type, [&]<class T>(T) {
    const std::span values(reinterpret_cast<const T*>(actual.data()), actual.size() / sizeof(T));
    return compare_each(values, expected, Trial::random);
  });
}

void Answer::require_finite(const Recipe& recipe, const Params& problem,
                            const HostArrays& before) const {
  for (std::size_t k = 0; k < right_.size(); ++k) {
    for (Index i = 0; right_[k].recipe().is_checked() && i < right_[k].size(); ++i) {
      if (std::isfinite(right_[k].at(i))) continue;
      // What becomes of a number that is there already tells the causes apart.
      constexpr double marker = 1234.5;
      HostArrays again = before;
      again[k].set(i, marker);
      const double second = after_reference(recipe, problem, again)[k].at(i);
      throw LabError(
          "{}/{} gives no number for {}[{}] at {}: {}", recipe.folder, reference_file,
          right_[k].recipe().name, i, to_string(problem),
          second == marker
              ? "it does not write that element. Write it, or correct the length in lab.json"
          : std::isfinite(second)
              ? R"(it adds to that element, so give the buffer "starts": 0 in lab.json)"
              : "it reads outside a buffer, or an input needs a range in lab.json");
    }
  }
}

}  // namespace gpulab

#include "runner/recipe/tolerance.hpp"

#include "core/random.hpp"

namespace gpulab {
namespace {

constexpr double nudge = 0x1p-12;
// The roundings of a formula that is no sum, such as a few calls to expf.
constexpr Index roundings_of_any_formula = 16;

bool is_real_input(const HostArray& array) {
  return array.recipe().has_data() && is_real(array.recipe().type);
}

HostArrays nudged(HostArrays arrays, std::uint64_t seed) {
  for (HostArray& array : arrays) {
    seed = random_bits(seed, 1);
    if (!is_real_input(array)) continue;
    parallel_for(array.size(), 1 << 16, [&](Index begin, Index end) {
      for (Index i = begin; i < end; ++i)
        array.set(i, array.at(i) * ((random_bits(seed, i) & 1) != 0 ? 1 + nudge : 1 - nudge));
    });
  }
  return arrays;
}

// The middle element of the largest input takes the value of another.
HostArrays with_one_change(HostArrays arrays, std::size_t largest) {
  HostArray& input = arrays[largest];
  input.set(input.size() / 2, input.at(0));
  return arrays;
}

// If one input reaches r outputs, then an output is made of about r * inputs / outputs of them.
Index terms_of(const HostArray& right, const HostArray& changed, Index inputs) {
  Index reached = 0;
  for (Index i = 0; i < right.size(); ++i)
    reached += right.has_same_bits(changed.bytes(), i) ? 0 : 1;
  return std::max<Index>(1, reached) * ceil_div(inputs, right.size());
}

float median_of(const std::vector<float>& values) {
  std::vector<float> sample;
  for (std::size_t i = 0; i < values.size(); i += (values.size() / 2048) | 1)
    sample.push_back(values[i]);
  std::ranges::sort(sample);
  return sample[sample.size() / 2];
}

}  // namespace

std::vector<std::vector<float>> derive_tolerances(
    const HostArrays& before, const HostArrays& right,
    const std::function<HostArrays(HostArrays)>& reference) {
  std::vector<std::vector<float>> sizes(right.size());
  std::vector<std::size_t> outputs;
  for (std::size_t k = 0; k < right.size(); ++k) {
    if (!right[k].recipe().derives_tolerance()) continue;
    outputs.push_back(k);
    for (Index i = 0; i < right[k].size(); ++i)
      sizes[k].push_back(static_cast<float>(std::abs(right[k].at(i))));
  }
  if (outputs.empty()) return sizes;

  const auto count_of = [](const HostArray& array) {
    return array.recipe().has_data() ? array.size() : 0;
  };
  const std::size_t largest = std::ranges::max_element(before, {}, count_of) - before.begin();
  const Index inputs = count_of(before[largest]);

  // A sum moves by the nudge times the root of the sum of its terms' squares, however it cancels.
  const int probes = inputs < 1 << 20 ? 4 : 2;
  for (int probe = 0; probe < probes; ++probe) {
    const HostArrays moved = reference(nudged(before, probe));
    for (const std::size_t k : outputs) {
      for (Index i = 0; i < right[k].size(); ++i) {
        const double norm = std::abs(moved[k].at(i) - right[k].at(i)) / nudge;
        if (std::isfinite(norm)) sizes[k][i] = std::max(sizes[k][i], static_cast<float>(norm));
      }
    }
  }

  const HostArrays changed = inputs > 0 ? reference(with_one_change(before, largest)) : right;
  const bool has_floats = std::ranges::any_of(
      right, [](const HostArray& array) { return array.recipe().type == ElementType::f32; });
  for (const std::size_t k : outputs) {
    const Index terms = terms_of(right[k], changed[k], inputs) + roundings_of_any_formula;
    const double for_size_one = sum_tolerance(terms, 1, 1) * (has_floats ? 1 : 0x1p-29);
    // So few probes may all miss at one element, but not at half of them.
    const float least = median_of(sizes[k]);
    for (float& size : sizes[k]) size = static_cast<float>(for_size_one * std::max(size, least));
  }
  return sizes;
}

double tolerance_on_whole_numbers(double value) {
  return std::min(0.25, sum_tolerance(roundings_of_any_formula, 1, value));
}

}  // namespace gpulab

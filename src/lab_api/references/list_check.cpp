#include "lab_api/references/list_check.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>

#include "core/random.hpp"

namespace gpulab {
namespace {

constexpr auto bits_of = [](auto value) { return std::bit_cast<std::uint32_t>(value); };
constexpr std::uint32_t poison = ~std::uint32_t{0};

// The same for the same values in any order, and far quicker than sorting them.
template <class T>
std::uint64_t unordered_hash(std::span<const T> values) {
  std::atomic<std::uint64_t> whole = 0;
  parallel_for(std::ssize(values), 1 << 16, [&](Index begin, Index end) {
    std::uint64_t part = 0;
    for (Index i = begin; i < end; ++i) part += random_bits(0, bits_of(values[i]));
    whole += part;
  });
  return whole;
}

template <class T>
Verdict compare_in_order(std::span<const T> actual, std::span<const T> expected) {
  return compare_each(
      actual, [=](Index i) { return expected[i]; }, Trial::exact);
}

template <class T>
Verdict compare_in_any_order(std::span<const T> actual, std::span<const T> expected) {
  if (unordered_hash(actual) == unordered_hash(expected)) return {};
  std::vector<T> got(actual.begin(), actual.end());
  std::vector<T> wanted(expected.begin(), expected.end());
  std::ranges::sort(got, {}, bits_of);
  std::ranges::sort(wanted, {}, bits_of);
  Verdict verdict = compare_in_order<T>(got, wanted);
  verdict.method = "any order is allowed, so both sides were sorted first";
  return verdict;
}

template <class T>
Verdict require_unwritten(std::span<const T> actual, Index first) {
  const auto rest = actual.subspan(first);
  const auto written = std::ranges::find_if(rest, [](T v) { return bits_of(v) != poison; });
  if (written == rest.end()) return {};
  return {.wrong = 1,
          .mismatches = {{.index = first + (written - rest.begin()),
                          .actual = static_cast<double>(*written),
                          .is_past_the_end = true}}};
}

}  // namespace

template <class T>
Reference<T> list_of(const std::function<std::vector<T>()>& expected, Order order) {
  const auto compare = order == Order::kept ? compare_in_order<T> : compare_in_any_order<T>;
  return [=](Trial /*trial*/) {
    return [=, list = std::make_shared<std::vector<T>>(expected())](std::span<const T> actual) {
      Verdict verdict = compare(actual.first(list->size()), *list);
      verdict.merge(require_unwritten(actual, std::ssize(*list)));
      return verdict;
    };
  };
}

template Reference<float> list_of(const std::function<std::vector<float>()>&, Order);
template Reference<unsigned> list_of(const std::function<std::vector<unsigned>()>&, Order);

}  // namespace gpulab

#include <numeric>

#include "lab_api/figures/curves.hpp"
#include "lab_api/lab.hpp"

namespace gpulab::labs {
namespace {

constexpr Index hops = 4099;         // A prime, so that a chase does not end where it began.
constexpr Index small_bytes = 1024;  // Fits in the nearest cache of every kind.

// Sattolo's shuffle: one cycle through all the links, in an order that no prefetcher can guess.
std::vector<unsigned> ring_of(Index links) {
  std::vector<unsigned> next(links);
  std::iota(next.begin(), next.end(), 0);
  for (Index i = links - 1; i > 0; --i) std::swap(next[i], next[random_bits(links, i) % i]);
  return next;
}

struct Chase {
  Buffer<unsigned> chain, end;
  Buffer<Index> cycles;
};

Index links_in(Variant& v, Index bytes) { return bytes / (4 * v.constant("link_words")); }

Chase declare_chase(Variant& v, Index bytes) {
  const Index link_words = v.constant("link_words");
  const auto ring = std::make_shared<const std::vector<unsigned>>(ring_of(links_in(v, bytes)));
  const auto next = [=](const Draw& draw) {
    return static_cast<unsigned>((*ring)[draw.index / link_words] * link_words);
  };
  const auto chain = v.input("chain", std::ssize(*ring) * link_words, next).without_host_copy();
  const auto end = v.output<unsigned>("end", 1, [=](Index) {
    Index link = 0;
    for (Index hop = 0; hop < hops; ++hop) link = (*ring)[link];
    return static_cast<unsigned>(link * link_words);
  });
  const auto cycles = v.scratch<Index>("cycles", 1);
  v.review([=](Review& review) {
    review.metric("chain", static_cast<double>(chain.bytes()) / 1024, "KiB");
    review.metric("latency", review.clocked(cycles) / hops, "cycles");
  });
  return {chain, end, cycles};
}

void chase_global(Variant& v, Index bytes) {
  const auto [chain, end, cycles] = declare_chase(v, bytes);
  v.launch(v.kernel("chase_global"), 1, 1024, chain, links_in(v, bytes), hops, end, cycles);
}

}  // namespace

void memory_latency(Lab& lab) {
  lab.work({.is_comparable = false});

  lab.variant("shared", [](Variant& v) {
    const auto [chain, end, cycles] = declare_chase(v, small_bytes);
    v.launch(v.kernel("chase_shared", chain.size()), 1, 1, chain, hops, end, cycles);
  });

  lab.variant("constant", [](Variant& v) {
    const auto [chain, end, cycles] = declare_chase(v, v.constant("sizeof(chain)"));
    const Kernel kernel = v.kernel("chase_constant");
    v.set_constant(kernel, "chain", chain);
    v.launch(kernel, 1, 1, hops, end, cycles);
  });

  lab.variant("l1", [](Variant& v) { chase_global(v, small_bytes); });
  lab.variant("l2", [](Variant& v) { chase_global(v, v.gpu().l2_bytes / 4); });
  lab.variant("dram", [](Variant& v) { chase_global(v, v.gpu().l2_bytes * 8); });
  lab.variant("staircase", [](Variant& v) { chase_global(v, v.integer("bytes")); });

  lab.summarise([](std::span<const Result> rows) {
    Curves curves;
    for (const Result& row : rows) {
      const auto latency = row.metric("latency");
      if (row.variant != "staircase" || !latency) continue;
      curves.add("staircase", static_cast<double>(row.integer("bytes")), *latency);
    }
    return curves.figure("Cycles per load, against the size of the chain", "bytes");
  });
}

}  // namespace gpulab::labs

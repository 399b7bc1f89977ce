#include <numeric>

#include "lab_api/lab.hpp"

namespace gpulab::labs {
namespace {

constexpr unsigned multiplier = 1664524;  // Even: an odd one would in time stir all to zero.

// Every step is linear, so the result for any input is a multiple of this one, for an input of 1.
unsigned stirred_one(Index ring_size, Index rounds) {
  std::vector<unsigned> ring(ring_size);
  std::iota(ring.begin(), ring.end(), 1);
  for (Index round = 0; round < rounds; ++round) {
    for (std::size_t k = 0; k < ring.size(); ++k)
      ring[k] = ring[k] * multiplier + ring[(k + 1) % ring.size()];
  }
  return ring[0];
}

}  // namespace

void registers(Lab& lab) {
  const Index n = lab.integer("n");
  const Index rounds = lab.integer("work");
  const auto in = lab.input("in", n, any_word);
  const auto output = [=](Variant& v) {
    const unsigned factor = stirred_one(v.constant("ring_size"), rounds);
    return v.output<unsigned>("out", n, [=](Index i) { return factor * in[i]; });
  };

  lab.variant("capped", [=](Variant& v) {
    const Index block = v.integer("block");
    v.launch(v.kernel("stir_capped", v.integer("max-registers")), ceil_div(n, block), block, in,
             output(v), n, multiplier, rounds);
  });

  lab.variant("indexed", [=](Variant& v) {
    const Index block = v.integer("block");
    v.launch(v.kernel("stir_indexed"), ceil_div(n, block), block, in, output(v), n, multiplier,
             rounds, 1);
  });
}

}  // namespace gpulab::labs

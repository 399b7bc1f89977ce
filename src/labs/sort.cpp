#include "lab_api/attempt.hpp"
#include "labs/scan_passes.hpp"

namespace gpulab::labs {
namespace {

using Keys = Buffer<unsigned>;

Fill<unsigned> keys_of_kind(const std::string& data) {
  if (data == "sorted")
    return [](const Draw& d) { return static_cast<unsigned>(((d.index + 1) << 31) / d.count); };
  if (data == "few-keys")
    return [](const Draw& d) { return static_cast<unsigned>(random_bits(d.bits % 16, 0)); };
  return any_word;
}

std::vector<unsigned> in_order(Keys keys) {
  std::vector<unsigned> sorted(keys.host().begin(), keys.host().end());
  std::ranges::sort(sorted);
  return sorted;
}

// Two sorted runs are joined by comparing their keys from the outside in, and then within halves,
// quarters and so on.
std::vector<Index> bitonic_masks(Index n) {
  std::vector<Index> masks{1};
  for (Index run = 2; run < n; run *= 2) {
    masks.push_back(2 * run - 1);
    for (Index distance = run / 2; distance > 0; distance /= 2) masks.push_back(distance);
  }
  return masks;
}

// Each pass reads what the one before it wrote, and the last writes `out`.
class Passes {
 public:
  Passes(Variant& v, Keys in, Index count)
      : from(in),
        to(v.output<unsigned>("out", in.size(), [=] { return in_order(in); })),
        spare_(v.scratch<unsigned>("spare", in.size())) {
    if (count % 2 == 0) std::swap(to, spare_);
  }

  void next() {
    from = to;
    std::swap(to, spare_);
  }

  Keys from, to;

 private:
  Keys spare_;
};

}  // namespace

void sort(Lab& lab) {
  const Index n = lab.integer("n");
  const Fill<unsigned> fill = keys_of_kind(lab.choice("data"));
  lab.work({.bytes = 2 * n * Index{sizeof(unsigned)}});

  const auto in_place = [=](Variant& v) {
    const Keys keys = v.input("keys", n, fill);
    v.expect(keys, [=] { return in_order(keys); });
    v.restore_before_each_sample();
    return keys;
  };

  lab.variant("bitonic", [=](Variant& v) {
    const Index block = v.integer("block");
    const Keys keys = in_place(v);
    for (const Index mask : bitonic_masks(n))
      v.launch(v.kernel("bitonic_step"), ceil_div(n, block), block, keys, n, mask);
  });

  lab.variant("merge-path", [=](Variant& v) {
    const Index block = v.integer("block");
    const Index first_run = v.constant("per_thread");
    const Index grid = ceil_div(n, block * first_run);
    Passes passes(v, v.input("keys", n, fill),
                  1 + std::bit_width<std::uint64_t>((n - 1) / first_run));
    v.launch(v.kernel("sort_short_runs"), grid, block, passes.from, passes.to, n);
    for (Index run = first_run; run < n; run *= 2) {
      passes.next();
      v.launch(v.kernel("merge_runs"), grid, block, passes.from, passes.to, n, run);
    }
  });

  lab.variant("radix", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    const Index grid = ceil_div(n, block);
    const auto [digit_bits, digits] = v.constants("digit_bits", "digits");
    const Kernel count = v.kernel("count_digits");
    const Kernel scatter = v.kernel("scatter_keys");
    const auto counts = v.scratch<unsigned>("counts", digits * grid);
    const auto starts = v.scratch<unsigned>("starts", digits * grid);
    Passes passes(v, v.input("keys", n, fill), 32 / digit_bits);
    v.use_source("scan/shuffle.cu");
    for (Index shift = 0; shift < 32; shift += digit_bits, passes.next()) {
      v.launch(count, grid, block, passes.from, counts, n, shift);
      launch_scan(v, {"scan_shuffle", 1024}, counts, starts);
      v.launch(scatter, grid, block, passes.from, starts, passes.to, n, shift);
    }
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    const Keys keys = in_place(v);
    for (const Index mask : bitonic_masks(n))
      attempt.launch(v, "bitonic_step", attempt.grid_over(n), keys, n, mask);
  });
}

}  // namespace gpulab::labs

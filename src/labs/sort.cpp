#include <numeric>

#include "baselines/cub.hpp"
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

// Each core sorts the keys of some top bytes.
std::vector<unsigned> in_order(Keys keys) {
  std::array<Index, 257> starts{};
  for (const unsigned key : keys.host()) ++starts[(key >> 24) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<unsigned> sorted(keys.size());
  auto next = starts;
  for (const unsigned key : keys.host()) sorted[next[key >> 24]++] = key;
  parallel_for(256, 1, [&](Index begin, Index end) {
    for (Index top = begin; top < end; ++top)
      std::sort(sorted.begin() + starts[top], sorted.begin() + starts[top + 1]);
  });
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
  Passes(Variant& v, Keys in, Keys out, Index count)
      : from(in), to(out), spare_(v.scratch<unsigned>("spare", in.size())) {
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

void launch_one_tile(Variant& v, Keys in, Keys out) {
  constexpr Index warps = 16, threads = warps * warp_size;
  const std::string tile = fmt::format("Tile<{}, {}>", warps, ceil_div(in.size(), threads));
  v.chose("one block, which keeps the keys for all passes");
  v.launch(v.kernel("sort_one_tile", tile), 1, threads,
           SharedBytes{v.constant("sizeof(" + tile + ")")}, in, out, in.size());
}

void launch_sweeps(Variant& v, Keys in, Keys out) {
  // Large tiles write long runs, but each SM needs two. An odd number of rows spares bank conflicts
  // where all digits have the same count.
  constexpr Index warps = 12, threads = warps * warp_size;
  const Index n = in.size(), sms = v.gpu().sm_count;
  const Index rows = std::clamp<Index>(n / (2 * sms * threads), 5, 23) | 1;
  const Index tiles = ceil_div(n, threads * rows);
  const std::string tile = fmt::format("Tile<{}, {}>", warps, rows);
  v.chose("tiles of {}", threads * rows);

  const auto [pass_count, counters, ticket_bytes, tile_bytes] =
      v.constants("passes", "counters", "sizeof(Board)", "sizeof(" + tile + ")");
  const auto board = v.scratch<unsigned>("board", ticket_bytes / 4 + (1 + tiles) * counters);
  v.clear(board);

  const Index copies = n < 1 << 22 ? 1 : v.gpu().max_shared_per_block > 64 << 10 ? 16 : 8;
  const Kernel count = v.kernel("count_all_digits", copies);
  const SharedBytes counts = shared<unsigned>(counters * copies);
  v.launch(count, std::min(v.resident_blocks(count, counters, counts), ceil_div(n, 4 * counters)),
           counters, counts, in, board, n);
  v.overlap();

  Passes passes(v, in, out, pass_count);
  for (Index pass = 0; pass < pass_count; ++pass, passes.next()) {
    v.launch(v.kernel("sweep", tile), tiles, threads, SharedBytes{tile_bytes}, passes.from,
             passes.to, board, n, pass);
    v.overlap();
  }
}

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
  const auto in_and_out = [=](Variant& v) {
    const Keys in = v.input("keys", n, fill);
    return std::pair(in, v.output<unsigned>("out", n, [=] { return in_order(in); }));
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
    const auto [in, out] = in_and_out(v);
    Passes passes(v, in, out, 1 + std::bit_width<std::uint64_t>((n - 1) / first_run));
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
    const auto [in, out] = in_and_out(v);
    Passes passes(v, in, out, 32 / digit_bits);
    v.use_source("scan/shuffle.cu");
    for (Index shift = 0; shift < 32; shift += digit_bits, passes.next()) {
      v.launch(count, grid, block, passes.from, counts, n, shift);
      launch_scan(v, {"scan_shuffle", 1024}, counts, starts);
      v.launch(scatter, grid, block, passes.from, starts, passes.to, n, shift);
    }
  });

  lab.variant("tuned", [=](Variant& v) {
    const auto [in, out] = in_and_out(v);
    n <= 7168 ? launch_one_tile(v, in, out) : launch_sweeps(v, in, out);
  });

  lab.variant("cub", [=](Variant& v) {
    const auto scratch = v.scratch<std::byte>("scratch", baselines::sort_scratch(n));
    v.call([=, keys = in_and_out(v)](Host& host) {
      baselines::sort(keys.first.span(), keys.second.span(), scratch.span(), host.stream());
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    const Keys keys = in_place(v);
    for (const Index mask : bitonic_masks(n))
      attempt.launch(v, "bitonic_step", attempt.grid_over(n), keys, n, mask);
  });
}

}  // namespace gpulab::labs

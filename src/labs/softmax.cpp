#include "baselines/cudnn.hpp"
#include "core/text.hpp"
#include "lab_api/attempt.hpp"

namespace gpulab::labs {
namespace {

// An exponential may be off by 32 units in the last place, as __expf is for these inputs. One is
// above the fraction's line, and a sum of them below.
Reference<float> softmax_of(Buffer<float> in, Index cols) {
  return [=](Trial trial) {
    const auto log_sums = std::make_shared<std::vector<double>>(in.size() / cols);
    parallel_for(std::ssize(*log_sums), 1, [&](Index begin, Index end) {
      for (Index row = begin; row < end; ++row) {
        double sum = 0;  // A double holds e^100.
        for (const double x : in.host().subspan(row * cols, cols)) sum += std::exp(x);
        (*log_sums)[row] = std::log(sum);
      }
    });
    const double relative = 2 * 32 * 0x1p-23 + sum_tolerance(cols, 1, 1);
    return make_reference<float>([=](Index i) {
      const double value = std::exp(in[i] - (*log_sums)[i / cols]);
      return Bounded{value, value * relative};
    })(trial);
  };
}

// The threads that hold one row in their registers.
struct Team {
  static constexpr Index most_per_thread = 32, most_threads = 1024, most_blocks = 8;

  Index threads, blocks;
};

// A thread has 9 to 16 values where a block can hold the row so. An SM holds two blocks of a
// cluster, if there may be that many, so that one loads while the other waits.
Team team_for(Index cols) {
  const auto wanted = static_cast<Index>(std::bit_ceil<std::uint64_t>(ceil_div(cols, 16)));
  const auto split = [=](Index threads) {
    return Team{threads, ceil_div(cols, threads * Team::most_per_thread)};
  };
  const Team large = split(std::min(wanted, Team::most_threads)),
             small = split(Team::most_threads / 2);
  return large.blocks == 1 || small.blocks > Team::most_blocks ? large : small;
}

void launch_tuned(Variant& v, Buffer<float> in, Buffer<float> out, Index cols) {
  const Index rows = in.size() / cols;
  const auto [threads, blocks] = team_for(cols);
  if (blocks > (v.gpu().capability >= 90 ? Team::most_blocks : 1)) {
    v.chose("the kernel of online, as such a row does not fit into registers");
    v.use_source("softmax/online.cu");
    return v.launch(v.kernel("softmax_online"), rows, Team::most_threads, in, out, cols);
  }

  // A very small team has too few threads for a row's loose values.
  const Index width = cols % 4 == 0 || threads >= 6 ? 4 : 1;
  const Index count = ceil_div(cols / width, threads * blocks);
  if (blocks > 1) {
    v.chose("a cluster of {} blocks for each row", blocks);
    v.use_source("softmax/cluster.cu");
    return v.launch(v.kernel("softmax_by_cluster", count, threads, blocks), rows * blocks, threads,
                    in, out, rows, cols);
  }
  v.chose("{} for each row", counted(threads, "thread"));
  const Index block = v.constant(fmt::format("block_for<{}>", threads));
  v.launch(v.kernel("softmax_tuned", width == 4 ? "float4" : "float", count, threads),
           ceil_div(rows * threads, block), block, in, out, rows, cols);
}

}  // namespace

void softmax(Lab& lab) {
  const Index rows = lab.integer("rows");
  const Index cols = lab.integer("cols");
  // expf overflows from 88.8 on, so a kernel must subtract the maximum.
  const auto in = lab.input("in", rows * cols, uniform(80, 100));
  const auto output = [=, right = shared_reference(softmax_of(in, cols))](Variant& v) {
    return v.output<float>("out", in.size(), right);
  };
  lab.work({.bytes = 2 * in.bytes()});

  lab.variant("three-kernels", [=](Variant& v) {
    const Index block = v.integer("block");
    const auto maxima = v.scratch<float>("maxima", rows);
    const auto sums = v.scratch<float>("sums", rows);
    v.launch(v.kernel("row_maximum"), ceil_div(rows, block), block, in, maxima, rows, cols);
    v.launch(v.kernel("row_sum"), ceil_div(rows, block), block, in, maxima, sums, rows, cols);
    v.launch(v.kernel("normalise"), ceil_div(in.size(), block), block, in, maxima, sums, output(v),
             rows, cols);
  });

  const auto block_per_row = [=](Variant& v, const std::string& kernel) {
    v.launch(v.kernel(kernel), rows, v.block_of_whole_warps(), in, output(v), cols);
  };
  lab.variant("block-per-row", [=](Variant& v) { block_per_row(v, "softmax_by_block"); });
  lab.variant("online", [=](Variant& v) { block_per_row(v, "softmax_online"); });

  lab.variant("tuned", [=](Variant& v) { launch_tuned(v, in, output(v), cols); });

  lab.variant("cudnn", [=](Variant& v) {
    v.require(in.size() < Index{1} << 31, "cuDNN takes fewer than 2^31 values");
    v.call([=, out = output(v)](Host& host) {
      baselines::softmax(in.span(), out.span(), cols, host.stream());
    });
  });

  lab.variant("copy", [=](Variant& v) {
    const auto out = v.output<float>("out", in.size(), [=](Index i) { return in[i]; });
    v.call([=](Host& host) { host.copy(host.stream(), out.data(), in.data(), in.size()); });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "softmax", rows, in, output(v), cols);
  });
}

}  // namespace gpulab::labs

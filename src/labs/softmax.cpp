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

// The threads that hold one row. Each has `count` vectors of `width` floats in its registers, and
// `more` in shared memory.
struct Team {
  static constexpr Index most_threads = 1024, most_in_registers = 32;

  Index threads, blocks, width, count, more;
};

// A thread has 9 to 16 values where a block can hold the row so. Blocks of a cluster wait for each
// other, so there are as few as can hold it.
Team team_for(Index cols, const GpuSpec& gpu) {
  const auto power_of_2 = [](Index x) -> Index { return std::bit_ceil<std::uint64_t>(x); };
  const Index threads = std::min(power_of_2(ceil_div(cols, 16)), Team::most_threads);
  // A very small team has too few threads for a row's loose values.
  const Index width = cols % 4 == 0 || threads >= 6 ? 4 : 1;
  const Index most_count = Team::most_in_registers / width;
  // Loads pass through L1, so it keeps an eighth of the memory that it shares.
  const Index most_more = gpu.max_shared_per_block * 7 / 8 / (4 * width * threads);
  const Index blocks = power_of_2(ceil_div(cols / width, threads * (most_count + most_more)));
  const Index each = ceil_div(cols / width, threads * blocks);
  return {threads, blocks, width, std::min(each, most_count),
          std::max<Index>(each - most_count, 0)};
}

void launch_tuned(Variant& v, Buffer<float> in, Buffer<float> out, Index cols) {
  const Index rows = in.size() / cols, largest_cluster = v.gpu().capability >= 90 ? 8 : 1;
  const auto [threads, blocks, width, count, more] = team_for(cols, v.gpu());
  if (blocks > largest_cluster) {
    v.chose("the kernel of online, as such a row does not fit on the chip");
    v.use_source("softmax/online.cu");
    return v.launch(v.kernel("softmax_online"), rows, Team::most_threads, in, out, cols);
  }

  const SharedBytes staged = shared<float>(more * width * threads);
  if (blocks > 1) {
    v.chose("a cluster of {} blocks for each row", blocks);
    v.use_source("softmax/cluster.cu");
    return v.launch(v.kernel("softmax_by_cluster", count, more, threads, blocks), rows * blocks,
                    threads, staged, in, out, rows, cols);
  }
  v.chose("{} for each row", counted(threads, "thread"));
  const Index block = v.constant(fmt::format("block_for<{}>", threads));
  v.launch(v.kernel("softmax_tuned", width == 4 ? "float4" : "float", count, more, threads),
           ceil_div(rows * threads, block), block, staged, in, out, rows, cols);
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

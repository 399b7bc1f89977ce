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

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "softmax", rows, in, output(v), cols);
  });
}

}  // namespace gpulab::labs

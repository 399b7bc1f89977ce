#include "lab_api/attempt.hpp"
#include "labs/sparse_matrices.hpp"

namespace gpulab::labs {
namespace {

using SharedSparse = std::shared_ptr<const Sparse>;

void launch_ell(Variant& v, const SharedSparse& a, Buffer<float> x, Buffer<float> y) {
  const Index rows = a->rows();
  Index width = 0;
  for (Index row = 0; row < rows; ++row) width = std::max(width, a->length_of(row));
  v.require(rows * width <= 8 * a->non_zeros(),
            fmt::format(
                "its longest row has {} non-zeros, so the padded matrix would be {} times as large",
                width, rows * width / a->non_zeros()));
  const auto padded = [&](const std::string& name, const auto& of_non_zero) {
    return v.input(name, rows * width, [=](const Draw& draw) {
      const Index row = draw.index % rows, place = draw.index / rows;
      return place < a->length_of(row) ? of_non_zero(a->starts[row] + place) : 0;
    });
  };
  const Index block = v.integer("block");
  v.launch(v.kernel("spmv_ell"), ceil_div(rows, block), block,
           padded("padded_columns", a->column_of), padded("padded_values", a->value_of), x, y, rows,
           width);
}

}  // namespace

void spmv(Lab& lab) {
  const auto file = lab.text("input");
  const auto a = std::make_shared<const Sparse>(
      file ? users_matrix(*file) : made_matrix(lab.integer("n"), lab.choice("data")));
  const Index rows = a->rows();
  const auto starts =
      lab.input("starts", rows + 1, [=](const Draw& d) { return a->starts[d.index]; });
  const auto columns =
      lab.input("columns", a->non_zeros(), [=](const Draw& d) { return a->column_of(d.index); });
  const auto values =
      lab.input("values", a->non_zeros(), [=](const Draw& d) { return a->value_of(d.index); });
  const auto x = lab.input("x", a->columns, summands);
  const auto y = lab.output<float>("y", rows, [=](Index row) {
    double sum = 0;
    double squares = 0;
    for (Index k = starts[row]; k < starts[row + 1]; ++k) {
      const double term = double{values[k]} * x[columns[k]];
      sum += term;
      squares += term * term;
    }
    return Bounded{sum, sum_tolerance(a->length_of(row), std::sqrt(squares), sum)};
  });
  if (!file) lab.add_exact_trial();
  lab.work({.bytes = starts.bytes() + columns.bytes() + values.bytes() + x.bytes() + y.bytes(),
            .light_flops = 2 * a->non_zeros()});

  lab.variant("coo", [=](Variant& v) {
    const Index block = v.integer("block");
    const auto row_of_each =
        v.input("rows", values.size(), [=](const Draw& d) { return a->row_of(d.index); });
    v.clear(y);
    v.launch(v.kernel("spmv_coo"), ceil_div(values.size(), block), block, row_of_each, columns,
             values, x, y, values.size());
  });

  lab.variant("csr-thread", [=](Variant& v) {
    const Index block = v.integer("block");
    v.launch(v.kernel("spmv_by_thread"), ceil_div(rows, block), block, starts, columns, values, x,
             y, rows);
  });

  lab.variant("csr-warp", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    v.launch(v.kernel("spmv_by_warp"), ceil_div(rows * warp_size, block), block, starts, columns,
             values, x, y, rows);
  });

  lab.variant("ell", [=](Variant& v) { launch_ell(v, a, x, y); });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "spmv", attempt.grid_over(rows), starts, columns, values, x, y, rows);
  });
}

}  // namespace gpulab::labs

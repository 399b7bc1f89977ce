#include "baselines/cusparse.hpp"
#include "lab_api/attempt.hpp"
#include "labs/spmv_plans.hpp"

namespace gpulab::labs {
namespace {

using SharedSparse = std::shared_ptr<const Sparse>;

void launch_ell(Variant& v, const SharedSparse& a, Buffer<float> x, Buffer<float> y) {
  const Index rows = a->rows(), width = a->longest_row();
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

struct SparseProduct {
  SharedSparse a;
  Buffer<unsigned> starts, columns;
  Buffer<float> values, x, y;
};

void launch_by_warp(Variant& v, const SparseProduct& p, Index block) {
  const Index rows = p.a->rows();
  v.launch(v.kernel("spmv_by_warp"), ceil_div(rows * warp_size, block), block, p.starts, p.columns,
           p.values, p.x, p.y, rows);
}

// A small matrix takes small shares, so that it has enough warps.
Index share_of_thread(const Sparse& a, const GpuSpec& gpu) {
  return a.non_zeros() < 8192 * gpu.sm_count ? 4 : 8;
}

void launch_balanced(Variant& v, const SparseProduct& p) {
  const Index per_thread = share_of_thread(*p.a, v.gpu());
  const Shares shares(*p.a, per_thread * warp_size);
  const Index split_count = std::ssize(shares.split_rows), warps = v.constant("warps");
  if (split_count > 0) {
    v.launch(v.kernel("clear_rows"), ceil_div(split_count, 256), 256,
             v.input("split_rows", shares.split_rows), p.y, split_count);
  }
  v.launch(v.kernel("spmv_balanced", per_thread), ceil_div(shares.count(), warps),
           warps * warp_size, v.input("shares", shares.words), p.starts, p.columns, p.values, p.x,
           p.y, shares.count());
  if (split_count > 0) v.overlap();
}

constexpr Index small_panel = 6144;  // A block can load so many non-zeros in one turn.

// Each SM gets as few panels as its shared memory allows, since a large one shares more of x. A
// third of that memory is left to L1.
void launch_panels(Variant& v, const SparseProduct& p) {
  const Index sms = v.gpu().sm_count, most_rows = v.gpu().max_shared_per_block * 2 / 3 / 4;
  const Index rounds = ceil_div(p.a->rows() + p.a->rows() / 8, sms * most_rows);
  const Index threads = v.constant("threads");
  const auto panels = std::make_shared<Panels>(p.a, rounds * sms, most_rows, threads);
  Index most_sums = 0;
  Index most_non_zeros = 0;
  for (const Panels::Panel& panel : panels->list()) {
    most_sums = std::max<Index>(most_sums, panel.rows + panel.spares);
    most_non_zeros = std::max<Index>(most_non_zeros, panel.count);
  }
  const auto sorted = [&](const std::string& name, auto member) {
    return v.input(name, p.values.size(),
                   [=](const Draw& d) { return (*panels)[d.index].*member; });
  };
  const auto places = sorted("places", &Panels::Entry::place);
  places.spec().is_given = true;
  const Index count = std::ssize(panels->list());
  const Index in_flight = most_non_zeros <= small_panel ? ceil_div(most_non_zeros, threads) : 4;
  v.chose("{} panels of rows", count);
  v.launch(v.kernel("spmv_by_panel", in_flight), count, threads, shared<float>(most_sums),
           v.input("panels", panels->words()), v.input("rows_of_spares", panels->rows_of_spares()),
           places, sorted("panel_columns", &Panels::Entry::column),
           sorted("panel_values", &Panels::Entry::value), p.x, p.y);
}

// Panels pay where the columns are scattered, and either each SM has much to do or they save the
// launch that clears split rows. But one SM gets all of a row, so none may be very long.
bool suits_panels(const Sparse& a, const GpuSpec& gpu) {
  const Index per_sm = a.non_zeros() / gpu.sm_count, longest = a.longest_row();
  const bool splits_rows = longest > share_of_thread(a, gpu) * warp_size;
  return is_scattered(a) && (per_sm >= small_panel || splits_rows) &&
         longest <= std::max(per_sm, small_panel);
}

// Nothing is quicker for a matrix that takes one wave of warps, and each of those few steps.
bool suits_warps(const Sparse& a, const GpuSpec& gpu) {
  return a.rows() * warp_size <= gpu.sm_count * gpu.max_threads_per_sm &&
         a.longest_row() <= 2 * warp_size;
}

}  // namespace

void spmv(Lab& lab) {
  const auto file = lab.text("input");
  const auto a = std::make_shared<const Sparse>(
      file ? users_matrix(*file) : made_matrix(lab.integer("n"), lab.choice("data")));
  const Index rows = a->rows();
  const auto starts = lab.input("starts", a->starts);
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

  const auto row_of_each = [=](Variant& v) {
    return v.input("rows", values.size(), [=](const Draw& d) { return a->row_of(d.index); });
  };

  lab.variant("coo", [=](Variant& v) {
    const Index block = v.integer("block");
    v.clear(y);
    v.launch(v.kernel("spmv_coo"), ceil_div(values.size(), block), block, row_of_each(v), columns,
             values, x, y, values.size());
  });

  lab.variant("csr-thread", [=](Variant& v) {
    const Index block = v.integer("block");
    v.launch(v.kernel("spmv_by_thread"), ceil_div(rows, block), block, starts, columns, values, x,
             y, rows);
  });

  const SparseProduct product{a, starts, columns, values, x, y};
  lab.variant("csr-warp",
              [=](Variant& v) { launch_by_warp(v, product, v.block_of_whole_warps()); });
  lab.variant("ell", [=](Variant& v) { launch_ell(v, a, x, y); });
  lab.variant("balanced", [=](Variant& v) { launch_balanced(v, product); });

  lab.variant("tuned", [=](Variant& v) {
    if (suits_panels(*a, v.gpu())) return launch_panels(v, product);
    if (suits_warps(*a, v.gpu())) {
      v.chose("the kernel of csr-warp, as the GPU holds a warp for every row");
      v.use_source("spmv/csr-warp.cu");
      return launch_by_warp(v, product, 256);
    }
    v.chose("the kernel of balanced, as sorting by column would not help here");
    v.use_source("spmv/balanced.cu");
    launch_balanced(v, product);
  });

  lab.variant("cusparse", [=](Variant& v) {
    // Each trial has its own copy of the inputs. Its first run prepares them, and is not timed.
    const auto prepared = std::make_shared<std::map<const float*, std::function<void()>>>();
    v.call([=, each_row = row_of_each(v)](Host& host) {
      std::function<void()>& queue = (*prepared)[values.data()];
      if (!queue) {
        queue = baselines::fastest_product(
            {starts.span(), each_row.span(), columns.span(), values.span()}, x.span(), y.span(),
            host.stream());
      }
      queue();
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "spmv", attempt.grid_over(rows), starts, columns, values, x, y, rows);
  });
}

}  // namespace gpulab::labs

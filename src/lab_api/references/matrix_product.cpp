#include "lab_api/references/matrix_product.hpp"

#include <fmt/core.h>

#include <vector>

#include "core/random.hpp"

namespace gpulab {
namespace {

constexpr Index probe_count = 4;
constexpr Index sample_count = 1024;

using Vector = std::vector<double>;

struct Operands {
  std::span<const float> a, b;
  ProductShape shape;
  double coarseness = 1;
  std::shared_ptr<const Factors> owner;  // Of a and b, unless the runner holds them.

  Bounded bounded(double sum, double squares) const {
    return {sum, coarseness * sum_tolerance(shape.k, std::sqrt(squares), sum)};
  }

  Bounded element(Index index) const {
    double sum = 0;
    double squares = 0;
    for (Index i = 0; i < shape.k; ++i) {
      const double term =
          double{a[index / shape.n * shape.k + i]} * b[i * shape.n + index % shape.n];
      sum += term;
      squares += term * term;
    }
    return bounded(sum, squares);
  }
};

// A row at a time, so that the innermost loop walks B in order.
std::vector<Bounded> full_product(const Operands& operands) {
  const ProductShape shape = operands.shape;
  std::vector<Bounded> product(shape.m * shape.n);
  parallel_for(shape.m, 16, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      Vector sums(shape.n);
      Vector squares(shape.n);
      for (Index i = 0; i < shape.k; ++i) {
        for (Index col = 0; col < shape.n; ++col) {
          const double term = double{operands.a[row * shape.k + i]} * operands.b[i * shape.n + col];
          sums[col] += term;
          squares[col] += term * term;
        }
      }
      for (Index col = 0; col < shape.n; ++col) {
        product[row * shape.n + col] = operands.bounded(sums[col], squares[col]);
      }
    }
  });
  return product;
}

// The matrix, with each element raised to `Power`, times the vector.
template <int Power = 1>
Vector times(std::span<const float> matrix, const Vector& vector) {
  const Index cols = std::ssize(vector);
  Vector product(matrix.size() / cols);
  parallel_for(std::ssize(product), 64, [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      double sum = 0;
      for (Index col = 0; col < cols; ++col) {
        const double element = matrix[row * cols + col];
        sum += (Power == 1 ? element : element * element) * vector[col];
      }
      product[row] = sum;
    }
  });
  return product;
}

// Freivalds' test. One wrong element always shifts its row's sum by its error, since no entry of
// the probe is zero; in the exact trial any shift at all is seen.
class SpotCheck {
 public:
  SpotCheck(const Operands& operands, Trial trial) : operands_(operands), trial_(trial) {
    const ProductShape shape = operands.shape;
    for (Index p = 0; p < probe_count; ++p) {
      Vector probe(shape.n);
      for (Index i = 0; i < shape.n; ++i) probe[i] = random_bits(p, i) % 2 == 0 ? 1 : -1;
      row_sums_.push_back(times(operands.a, times(operands.b, probe)));
      probes_.push_back(std::move(probe));
    }
    row_squares_ = times<2>(operands.a, times<2>(operands.b, Vector(shape.n, 1)));
    for (Index s = 0; s < sample_count; ++s) {
      const auto index = static_cast<Index>(random_bits(probe_count, s) % (shape.m * shape.n));
      samples_.emplace_back(index, operands.element(index));
    }
  }

  Verdict operator()(std::span<const float> c) const {
    Verdict verdict{.method = fmt::format("checked by {} random-vector tests that cover every "
                                          "element, and {} elements computed in full",
                                          probe_count, sample_count)};
    for (const auto& [index, expected] : samples_) verdict.add(index, c[index], expected, trial_);
    for (Index p = 0; p < probe_count && verdict.wrong == 0; ++p) {
      check_rows(c, times(c, probes_[p]), row_sums_[p], verdict);
    }
    return verdict;
  }

 private:
  // A row whose sum is off is computed in full, which names the element.
  void check_rows(std::span<const float> c, const Vector& actual, const Vector& expected,
                  Verdict& verdict) const {
    const ProductShape shape = operands_.shape;
    for (Index row = 0; row < shape.m && verdict.wrong == 0; ++row) {
      Verdict of_sum;
      of_sum.add(row, actual[row], operands_.bounded(expected[row], row_squares_[row]), trial_);
      if (of_sum.wrong == 0) continue;
      for (Index i = row * shape.n; i < (row + 1) * shape.n; ++i) {
        verdict.add(i, c[i], operands_.element(i), trial_);
      }
    }
  }

  Operands operands_;
  Trial trial_;
  std::vector<Vector> probes_, row_sums_;
  Vector row_squares_;
  std::vector<std::pair<Index, Bounded>> samples_;
};

Checker<float> checker_of(const Operands& operands, Index max_full_work, Trial trial) {
  const ProductShape shape = operands.shape;
  if (shape.m * shape.n * shape.k > max_full_work) return SpotCheck(operands, trial);
  return make_reference<float>([&] { return full_product(operands); })(trial);
}

}  // namespace

Reference<float> product_of(Buffer<float> a, Buffer<float> b, ProductShape shape,
                            Index max_full_work) {
  return [=](Trial trial) { return checker_of({a.host(), b.host(), shape}, max_full_work, trial); };
}

Reference<float> product_of(std::function<Factors()> factors, ProductShape shape, double coarseness,
                            Index max_full_work) {
  return [=, make = std::move(factors)](Trial trial) {
    const auto own = std::make_shared<const Factors>(make());
    return checker_of({own->a, own->b, shape, coarseness, own}, max_full_work, trial);
  };
}

}  // namespace gpulab

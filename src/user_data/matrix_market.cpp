#include "user_data/matrix_market.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "os/files.hpp"

namespace gpulab {
namespace {

constexpr std::size_t largest_matrix_file = std::size_t{1} << 30;
constexpr double most_matrix_rows = 1 << 27;

class MatrixReader {
 public:
  MatrixReader(std::string_view text, std::string file) : rest_(text), file_(std::move(file)) {
    if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
  }

  SparseMatrix read() {
    read_banner();
    if (!next_data_line()) refuse("the line with the sizes is missing");
    SparseMatrix matrix{whole("the number of rows", 1, most_matrix_rows),
                        whole("the number of columns", 1, most_matrix_rows)};
    const Index stated = whole("the number of entries", 1, 1 << 30);
    if (mirror_ != 0 && matrix.rows != matrix.columns) refuse("a symmetric matrix must be square");

    for (Index count = 0; count < stated; ++count) {
      if (!next_data_line())
        refuse(fmt::format("the file ends after {} of its {} entries", count, stated));
      const auto row =
          static_cast<unsigned>(whole("the row", 1, static_cast<double>(matrix.rows)) - 1);
      const auto column =
          static_cast<unsigned>(whole("the column", 1, static_cast<double>(matrix.columns)) - 1);
      const auto value = static_cast<float>(has_values_ ? number("the value") : 1);
      if (!std::isfinite(value)) refuse("the value does not fit a float");
      if (!trim(line_).empty()) refuse("there is more on this line than one entry");
      matrix.entries.push_back({row, column, value});
      if (mirror_ != 0 && row != column) matrix.entries.push_back({column, row, mirror_ * value});
    }
    if (next_data_line())
      refuse(fmt::format("there are more than the {} entries that the file states", stated));
    std::ranges::sort(matrix.entries, {},
                      [](const SparseMatrix::Entry& e) { return std::pair(e.row, e.column); });
    return matrix;
  }

 private:
  void read_banner() {
    next_line();
    const auto word = [&] { return lowercase(next_word()); };
    if (word() != "%%matrixmarket" || word() != "matrix")
      refuse("it must start with %%MatrixMarket matrix; unpack an archive first");
    if (word() != "coordinate") refuse("only the coordinate format is sparse");
    const std::string field = word();
    if (field != "real" && field != "integer" && field != "pattern")
      refuse(fmt::format("its numbers are '{}'; gpulab takes real, integer and pattern", field));
    has_values_ = field != "pattern";
    const std::string symmetry = word();
    if (symmetry != "general" && symmetry != "symmetric" && symmetry != "skew-symmetric")
      refuse(
          fmt::format("it is '{}'; gpulab takes general, symmetric and skew-symmetric", symmetry));
    mirror_ = symmetry == "general" ? 0.0F : symmetry == "symmetric" ? 1.0F : -1.0F;
  }

  void next_line() {
    line_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(rest_.size(), line_.size() + 1));
    if (++line_number_ % (1 << 16) == 0) throw_if_interrupted();
  }

  bool next_data_line() {
    while (!rest_.empty()) {
      next_line();
      if (!trim(line_).empty() && !trim(line_).starts_with('%')) return true;
    }
    return false;
  }

  std::string_view next_word() {
    line_ = trim(line_);
    const std::string_view word = line_.substr(0, line_.find_first_of(" \t"));
    line_.remove_prefix(word.size());
    return word;
  }

  double number(std::string_view what) {
    std::string_view word = next_word();
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || end != word.data() + word.size())
      refuse(fmt::format("{} is '{}', which is not a number", what, word.substr(0, 40)));
    return value;
  }

  Index whole(std::string_view what, double least, double most) {
    const double value = number(what);
    if (!(value >= least && value <= most) || value != std::floor(value))
      refuse(fmt::format("{} is {}, but must be a whole number from {} to {}", what, value, least,
                         most));
    return static_cast<Index>(value);
  }

  [[noreturn]] void refuse(const std::string& why) const {
    throw UsageError("{}:{}: {}", file_, line_number_, why);
  }

  std::string_view rest_, line_;
  std::string file_;
  Index line_number_ = 0;
  bool has_values_ = true;
  float mirror_ = 0;  // The factor for an entry's twin across the diagonal; zero if there is none.
};

}  // namespace

SparseMatrix read_matrix_market(const std::filesystem::path& file) {
  return MatrixReader(read_file(file, largest_matrix_file), file).read();
}

}  // namespace gpulab

// A matrix in the registers of a warp.
//
// mma fixes which lane holds which element, and wmma leaves it open, so both use the layout of mma:
// the matrix is cut into tiles of 8 rows, and four lanes share each row of a tile.
#pragma once

#include "emulator/decode/reader.hpp"

namespace gpulab::emulator {

enum class Element {
  f16,
  bf16,
  tf32,
  f32,
  f64,
  e4m3,
  e5m2,
  int8,
  uint8,
  int4,
  uint4,
  one_bit,
  int32
};
constexpr auto names_of(Element /*tag*/) {
  return std::to_array<std::string_view>(
      {"f16", "bf16", "tf32", "f32", "f64", "e4m3", "e5m2", "s8", "u8", "s4", "u4", "b1", "s32"});
}

constexpr int bits_of(Element element) {
  return std::array{16, 16, 32, 32, 64, 8, 8, 8, 8, 4, 4, 1, 32}[static_cast<std::size_t>(element)];
}

// Row by row, each element as its bits.
using Matrix = std::vector<u64>;

double value_of(Element element, u64 bits);
u64 bits_for(Element element, double value);

struct Fragment {
  // B is held transposed, so that it is laid out as A is.
  enum class Role { a, b, accumulator };

  Fragment(Reader& reader, Role role, Element element, std::vector<Reg> registers, Dim3 mnk);

  // A lane's elements come in runs that are neighbours in a row.
  int elements_per_lane() const { return rows * columns / warp_size; }
  int row(int lane, int k) const { return lane / 4 + k / run % (rows / 8) * 8; }
  int column(int lane, int k) const {
    return lane % 4 * run + k % run + k / run / (rows / 8) * 4 * run;
  }
  int position(int lane, int k) const { return positions[k][lane]; }

  Matrix get(const Warp& warp) const;
  void set(Warp& warp, const Matrix& matrix) const;

  Element type;
  std::vector<Reg> regs;
  int rows, columns, run;
  std::vector<Lanes<int>> positions;  // In the Matrix, of each lane's k-th element.
};

// Ends the launch unless all 32 lanes are at this instruction.
void require_whole_warp(const Warp& warp);

}  // namespace gpulab::emulator

// The tensor cores: wmma, mma, and the moves of their tiles.
//
// Products are summed in double, where tensor cores keep fewer bits, so last bits may differ.
#include <cmath>
#include "emulator/ops/fragment.hpp"
#include "emulator/ops/table.hpp"

namespace gpulab::emulator {
namespace {

using Role = Fragment::Role;

Dim3 take_shape(Reader& reader) {
  for (const Dim3 shape : {Dim3{16, 16}, Dim3{32, 8}, Dim3{8, 32}, Dim3{16, 8}, Dim3{8, 8}}) {
    for (Index k = 4; k <= 256; k *= 2) {
      if (reader.take(fmt::format("m{}n{}k{}", shape.x, shape.y, k))) return {shape.x, shape.y, k};
    }
  }
  reader.refuse("its shape");
}

// All that are left, in order.
std::vector<Element> take_elements(Reader& reader) {
  std::vector<Element> elements;
  for (const std::string& modifier : reader.instruction().modifiers) {
    if (const auto element = from_name<Element>(modifier); element && reader.take(modifier))
      elements.push_back(*element);
  }
  reader.require(!elements.empty(), "its type");
  return elements;
}

ptx::Type literal_type_of(Element element) {
  return element == Element::f64   ? ptx::Type::f64
         : element == Element::f32 ? ptx::Type::f32
                                   : ptx::Type::b32;
}

// Each of these instructions also synchronises the warp.
void synchronise(Warp& warp) {
  require_whole_warp(warp);
  warp.launch().notify(&Observer::warp_synchronised, warp, warp.active());
}

// Where wmma finds a matrix in memory.
class Tile {
 public:
  Tile(Reader& reader, AccessKind kind, Place place, const Fragment& fragment, bool is_transposed)
      : fragment_(fragment),
        bits_(bits_of(fragment.type)),
        by_rows_((reader.take_one({"row", "col"}) == 0) != is_transposed),
        together_(by_rows_ ? fragment.run : 1),
        intent_{reader.take_space(), kind, static_cast<u32>(together_ * bits_ / 8)},
        place_(place),
        stride_(reader.operands_left() > 0
                    ? reader.source(ptx::Type::u32)
                    : reader.names().constant(by_rows_ ? fragment.columns : fragment.rows)) {
    reader.require(intent_.width > 0, "this layout of it");
  }

  // Moves each run of elements that are neighbours in memory with one access.
  void move(Warp& warp, Matrix& matrix) const {
    synchronise(warp);
    const Address start = place_.addresses(warp)[0];
    const u64 stride = warp.read<u32>(stride_)[0];
    check(warp, start, stride);
    for (int k = 0; k < fragment_.elements_per_lane(); k += together_) {
      const u64 first_row = fragment_.row(0, k);
      const u64 first_column = fragment_.column(0, k);
      const auto addresses = make_lanes([&](int i) {
        const u64 row = first_row + i / 4;
        const u64 column = first_column + i % 4 * fragment_.run;
        return start + (by_rows_ ? row * stride + column : column * stride + row) * bits_ / 8;
      });
      Transfer transfer(warp, intent_, addresses);
      for (int lane = 0; lane < warp_size; ++lane) {
        for (int part = 0; part < together_; ++part)
          move_element(transfer, lane, part, matrix[fragment_.position(lane, k + part)]);
      }
      transfer.announce();
    }
    synchronise(warp);
  }

 private:
  void move_element(Transfer& transfer, int lane, int part, u64& element) const {
    for (int bit = 0; bit < bits_; bit += 8) {
      const int at = part * bits_ + bit;
      if (intent_.kind == AccessKind::store) {
        transfer.put<u8>(lane, element >> bit, at / 8);
      } else {
        element |=
            u64{(transfer.get<u8>(lane, at / 8) >> at % 8) & ((1U << std::min(bits_, 8)) - 1)}
            << bit;
      }
    }
  }

  void check(const Warp& warp, Address start, u64 stride) const {
    const auto starts = place_.addresses(warp);
    const auto strides = warp.read<u32>(stride_);
    if (const LaneMask others =
            lanes_where([&](int i) { return starts[i] != start || strides[i] != stride; }))
      warp.report(FindingKind::warp_mask, first_lane(others),
                  "gives wmma another pointer or stride than lane 0 does. All lanes of a warp must "
                  "give the same");

    const ptx::Space space = intent_.space == ptx::Space::generic ? space_at(start) : intent_.space;
    const auto& shared = warp.launch().code.shared;
    const std::size_t variable = shared_variable_at(static_cast<u32>(start));
    const Address real =
        start +
        (space == ptx::Space::shared && variable < shared.size() ? shared[variable].offset : 0);
    const auto complain = [&](const std::string& does, Severity severity = Severity::error) {
      warp.report(FindingKind::misaligned, 0, does, severity);
    };
    if (space == ptx::Space::local) {
      complain(
          "gives wmma a pointer to a local array. A matrix must be in shared or global memory");
    } else if (stride * bits_ % 128 != 0) {
      complain(fmt::format(
          "gives wmma a stride of {} elements, but it must be a multiple of {}, which is 16 bytes",
          stride, 128 / bits_));
    } else if (real % 32 != 0 && (real % 16 != 0 || bits_ >= 16)) {
      // The hardware's widest access is of 16 bytes.
      complain(fmt::format("gives wmma a pointer that is {} bytes past a multiple of 32. It must "
                           "be aligned to 32 bytes",
                           real % 32),
               real % 16 == 0 ? Severity::warning : Severity::error);
    }
  }

  Fragment fragment_;
  int bits_;
  bool by_rows_;
  int together_;
  Intent intent_;
  Place place_;
  Reg stride_;
};

Action decode_fragment_load(Reader& reader) {
  const auto role = static_cast<Role>(reader.take_one({"a", "b", "c"}));
  const Fragment fragment(reader, role, take_elements(reader).front(), reader.results(),
                          take_shape(reader));
  const Tile tile(reader, AccessKind::load, reader.place(), fragment, role == Role::b);
  return [=](Warp& warp) {
    Matrix matrix(static_cast<std::size_t>(fragment.rows) * fragment.columns);
    tile.move(warp, matrix);
    fragment.set(warp, matrix);
  };
}

Action decode_fragment_store(Reader& reader) {
  const Element element = take_elements(reader).front();
  const Place place = reader.place();
  const Fragment fragment(reader, Role::accumulator, element,
                          reader.sources(literal_type_of(element)), take_shape(reader));
  const Tile tile(reader, AccessKind::store, place, fragment, false);
  return [=](Warp& warp) {
    Matrix matrix = fragment.get(warp);
    tile.move(warp, matrix);
  };
}

std::vector<double> values_of(const Fragment& fragment, const Warp& warp) {
  const Matrix matrix = fragment.get(warp);
  std::vector<double> values(matrix.size());
  std::ranges::transform(matrix, values.begin(),
                         [&](u64 bits) { return value_of(fragment.type, bits); });
  return values;
}

Action decode_multiply(Reader& reader) {
  // For wmma, how A and B lay in memory no longer matters.
  const bool is_usual = reader.take("row") && reader.take("col");
  while (reader.take_any({"row", "col"})) continue;
  const Dim3 shape = take_shape(reader);
  auto types = take_elements(reader);
  if (types.size() == 2) types = {types[0], Element::f16, Element::f16, types[1]};
  reader.require(types.size() == 4 && (is_usual || reader.instruction().opcode == "wmma"),
                 "this form of it");
  reader.take("rn");
  const bool saturates = reader.take("satfinite");
  const bool counts_differences = reader.take("popc") && reader.take_one({"and", "xor"}) == 1;
  const Fragment d(reader, Role::accumulator, types[0], reader.results(), shape);
  const Fragment a(reader, Role::a, types[1], reader.sources(literal_type_of(types[1])), shape);
  const Fragment b(reader, Role::b, types[2], reader.sources(literal_type_of(types[2])), shape);
  const Fragment c(reader, Role::accumulator, types[3], reader.sources(literal_type_of(types[3])),
                   shape);
  reader.require(!saturates || d.type == Element::int32, "the modifier .satfinite");
  return vectorised([=](Warp& warp) {
    require_whole_warp(warp);
    const auto rows = values_of(a, warp);
    const auto columns = values_of(b, warp);
    auto sums = values_of(c, warp);
    for (Index k = 0; k < shape.z; ++k) {
      Lanes<double> y{};
      for (Index n = 0; n < shape.y; ++n) y[n] = columns[n * shape.z + k];
      for (Index m = 0; m < shape.x; ++m) {
        const double x = rows[m * shape.z + k];
        double* const sum = &sums[m * shape.y];
        for (Index n = 0; n < shape.y; ++n)
          sum[n] = counts_differences ? sum[n] + std::abs(x - y[n]) : std::fma(x, y[n], sum[n]);
      }
    }
    Matrix result(sums.size());
    std::ranges::transform(sums, result.begin(), [&](double sum) {
      // Tensor cores cut off the bits that a float has no room for, and do not round them.
      if (d.type == Element::f32) sum = from_bits<double>(to_bits(sum) >> 29 << 29);
      return bits_for(d.type, saturates ? std::clamp(sum, -0x1p31, 0x1p31 - 1) : sum);
    });
    d.set(warp, result);
    warp.launch().effort += shape.count() / 16;
  });
}

// ldmatrix and its kin move 8 x 8 tiles of 16 bits. A register holds two neighbours in a row.
std::pair<int, int> row_and_column(int lane, int half, bool transposes) {
  const std::pair place{lane / 4, lane % 4 * 2 + half};
  return transposes ? std::pair{place.second, place.first} : place;
}

// Lanes 8m to 8m + 7 give the addresses of the rows of tile m.
template <AccessKind Kind>
Action decode_tile_move(Reader& reader) {
  const int tiles = 1 << reader.take_one({"x1", "x2", "x4"});
  const bool transposes = reader.take("trans");
  const Intent intent{reader.take_space(), Kind, 16};
  std::vector<Reg> regs;
  if (Kind == AccessKind::load) regs = reader.results();
  const Place place = reader.place();
  if (Kind == AccessKind::store) regs = reader.sources(ptx::Type::b32);
  reader.require(std::ssize(regs) == tiles, "a vector of this size");
  return [=](Warp& warp) {
    synchronise(warp);
    const auto addresses = place.addresses(warp);
    Transfer transfer(warp, intent, addresses, all_lanes >> (warp_size - 8 * tiles), warp.pc());
    for (int tile = 0; tile < tiles; ++tile) {
      auto words = Kind == AccessKind::store ? warp.read<u32>(regs[tile]) : Lanes<u32>{};
      for (int k = 0; k < 2 * warp_size; ++k) {
        const auto [row, column] = row_and_column(k / 2, k % 2, transposes);
        if (Kind == AccessKind::store)
          transfer.put<u16>(8 * tile + row, words[k / 2] >> k % 2 * 16, column);
        words[k / 2] |= u32{transfer.get<u16>(8 * tile + row, column)} << k % 2 * 16;
      }
      if (Kind == AccessKind::load) warp.write(regs[tile], words);
    }
    transfer.announce();
    synchronise(warp);
  };
}

Action decode_transposition(Reader& reader) {
  const Reg result = reader.result();
  const Reg source = reader.source(ptx::Type::b32);
  return [=](Warp& warp) {
    require_whole_warp(warp);
    const auto words = warp.read<u32>(source);
    warp.write(result, make_lanes([&](int lane) {
                 const auto element = [&](int half) {
                   const auto [row, column] = row_and_column(lane, half, true);
                   return words[4 * row + column / 2] >> column % 2 * 16 & 0xffff;
                 };
                 return element(1) << 16 | element(0);
               }));
  };
}

}  // namespace

void add_matrix_ops(OpcodeTable& table) {
  table.add("wmma.load.sync.aligned", decode_fragment_load);
  table.add("wmma.store.d.sync.aligned", decode_fragment_store);
  table.add("wmma.mma.sync.aligned", decode_multiply);
  table.add("mma.sync.aligned", decode_multiply);
  table.add("ldmatrix.sync.aligned.m8n8.b16", decode_tile_move<AccessKind::load>);
  table.add("stmatrix.sync.aligned.m8n8.b16", decode_tile_move<AccessKind::store>);
  table.add("movmatrix.sync.aligned.m8n8.trans.b16", decode_transposition);
}

}  // namespace gpulab::emulator

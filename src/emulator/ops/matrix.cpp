// wmma on 16 x 16 x 16 tiles of f16 or bf16.
//
// Which lane holds which element is unspecified; this is the layout of the hardware's mma. The
// products are summed in double, where tensor cores keep fewer bits, so last bits may differ.
#include <numeric>

#include "emulator/ops/small_float.hpp"
#include "emulator/ops/table.hpp"

namespace gpulab::emulator {
namespace {

using ptx::Type;

constexpr int side = 16;
constexpr int elements_per_lane = side * side / warp_size;

using Matrix = std::array<std::array<double, side>, side>;

// One matrix in the registers of a warp. B is held transposed, so that all are laid out alike.
struct Fragment {
  Type type;
  std::vector<Reg> regs;

  // A lane's elements come in pairs that are neighbours in a row.
  static int row(int lane, int element) { return lane / 4 + element / 2 % 2 * 8; }
  static int col(int lane, int element) { return lane % 4 * 2 + element % 2 + element / 4 * 8; }

  Lanes<u32> get(const Warp& warp, int element) const {
    if (type == Type::f32) return warp.read<u32>(regs[element]);
    const auto pairs = warp.read<u32>(regs[element / 2]);
    return make_lanes([&](int i) { return pairs[i] >> element % 2 * 16 & 0xffff; });
  }

  // A fragment of f16 inputs has twice the registers that it needs, and holds everything twice.
  void set(Warp& warp, const std::array<Lanes<u32>, elements_per_lane>& elements) const {
    for (std::size_t k = 0; k < regs.size(); ++k) {
      const std::size_t pair = 2 * k % elements_per_lane;
      warp.write(regs[k], type == Type::f32 ? elements[k] : make_lanes([&](int i) {
                   return elements[pair + 1][i] << 16 | elements[pair][i];
                 }));
    }
  }

  Matrix values(const Warp& warp) const {
    Matrix matrix{};
    for (int element = 0; element < elements_per_lane; ++element) {
      const auto bits = get(warp, element);
      for (int lane = 0; lane < warp_size; ++lane) {
        matrix[row(lane, element)][col(lane, element)] =
            type == Type::f32 ? from_bits<float>(bits[lane]) : SmallFloat(type).decode(bits[lane]);
      }
    }
    return matrix;
  }
};

Fragment checked(Reader& reader, Type type, std::vector<Reg> regs) {
  const bool fits = type == Type::f32 ? regs.size() == elements_per_lane
                                      : (type == Type::f16 || type == Type::bf16) &&
                                            regs.size() >= elements_per_lane / 2;
  reader.require(fits, "fragments of this type");
  return {type, std::move(regs)};
}

// Moves a fragment's elements between registers and memory, in pairs where they are neighbours.
class Mover {
 public:
  Mover(Reader& reader, AccessKind kind, Type type, bool is_transposed)
      : by_rows_((reader.take_one({"row", "col"}) == 0) != is_transposed),
        element_bytes_(bytes_of(type)),
        intent_{reader.take_space(), kind, element_bytes_ * (by_rows_ ? 2 : 1)} {}

  void take_place(Reader& reader) { place_ = reader.place(); }
  void take_stride(Reader& reader) {
    stride_ = reader.operands_left() > 0 ? reader.source(Type::u32) : reader.names().constant(side);
  }

  // Calls move(transfer, element, its position among the transfer's bytes) for each element.
  template <class Move>
  void operator()(Warp& warp, Move move) const {
    const auto starts = place_.addresses(warp);
    const auto strides = warp.read<u32>(stride_);
    const int together = by_rows_ ? 2 : 1;
    for (int element = 0; element < elements_per_lane; element += together) {
      const auto addresses = make_lanes([&](int i) {
        const u64 row = Fragment::row(i, element);
        const u64 col = Fragment::col(i, element);
        return starts[i] +
               element_bytes_ * (by_rows_ ? row * strides[i] + col : col * strides[i] + row);
      });
      Transfer transfer(warp, intent_, addresses);
      for (int k = 0; k < together; ++k) move(transfer, element + k, k);
      transfer.announce();
    }
  }

 private:
  bool by_rows_;
  u32 element_bytes_;
  Intent intent_;
  Place place_;
  Reg stride_;
};

// Each of these instructions also synchronises the warp.
void synchronise(Warp& warp) {
  warp.launch().notify(&Observer::warp_synchronised, warp, warp.active());
}

Action decode_fragment_load(Reader& reader) {
  const bool is_b = reader.take_one({"a", "b", "c"}) == 1;
  const Type type = reader.take_type();
  const Fragment fragment = checked(reader, type, reader.results());
  Mover mover(reader, AccessKind::load, type, is_b);
  mover.take_place(reader);
  mover.take_stride(reader);

  return [=](Warp& warp) {
    synchronise(warp);
    std::array<Lanes<u32>, elements_per_lane> elements{};
    mover(warp, [&](Transfer& transfer, int element, int k) {
      elements[element] = make_lanes([&](int i) {
        return type == Type::f32 ? transfer.get<u32>(i, k) : transfer.get<u16>(i, k);
      });
    });
    fragment.set(warp, elements);
    synchronise(warp);
  };
}

Action decode_fragment_store(Reader& reader) {
  const Type type = reader.take_type();
  Mover mover(reader, AccessKind::store, type, false);
  mover.take_place(reader);
  const Fragment fragment = checked(reader, type, reader.sources(Type::b32));
  mover.take_stride(reader);

  return [=](Warp& warp) {
    synchronise(warp);
    mover(warp, [&](Transfer& transfer, int element, int k) {
      const auto bits = fragment.get(warp, element);
      for (const int lane : each(warp.active())) {
        type == Type::f32 ? transfer.put(lane, bits[lane], k)
                          : transfer.put<u16>(lane, bits[lane], k);
      }
    });
    synchronise(warp);
  };
}

Action decode_multiply(Reader& reader) {
  // How A and B lay in memory no longer matters.
  reader.take_one({"row", "col"});
  reader.take_one({"row", "col"});
  const Type result_type = reader.take_type();
  const Type input_type = reader.take("bf16") && reader.take("bf16") ? Type::bf16 : Type::f16;
  const Type addend_type = reader.take_type();
  const Fragment d = checked(reader, result_type, reader.results());
  const Fragment a = checked(reader, input_type, reader.sources(Type::b32));
  const Fragment b = checked(reader, input_type, reader.sources(Type::b32));
  const Fragment c = checked(reader, addend_type, reader.sources(addend_type));
  reader.op().issue_slots = 16;

  return [=](Warp& warp) {
    const Matrix rows = a.values(warp);
    const Matrix columns = b.values(warp);
    const Matrix addends = c.values(warp);
    std::array<Lanes<u32>, elements_per_lane> elements{};
    for (int element = 0; element < elements_per_lane; ++element) {
      elements[element] = make_lanes([&](int lane) -> u32 {
        const int row = Fragment::row(lane, element);
        const int col = Fragment::col(lane, element);
        const double sum = std::inner_product(rows[row].begin(), rows[row].end(),
                                              columns[col].begin(), addends[row][col]);
        return d.type == Type::f32 ? to_bits(static_cast<float>(sum))
                                   : SmallFloat(d.type).encode(sum);
      });
    }
    d.set(warp, elements);
    warp.launch().effort += side * side;
  };
}

}  // namespace

void add_matrix_ops(OpcodeTable& table) {
  table.add("wmma.load.sync.aligned.m16n16k16", decode_fragment_load);
  table.add("wmma.store.d.sync.aligned.m16n16k16", decode_fragment_store);
  table.add("wmma.mma.sync.aligned.m16n16k16", decode_multiply);
}

}  // namespace gpulab::emulator

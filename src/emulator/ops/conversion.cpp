// cvt. Every value passes through a type that can hold it exactly, and is rounded once.
#include <algorithm>

#include "emulator/ops/floating.hpp"
#include "emulator/ops/lanewise.hpp"
#include "emulator/ops/small_float.hpp"

namespace gpulab::emulator {
namespace {

using ptx::Type;

// Holds any 64-bit integer and any double.
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64);

class IntegerType {
 public:
  explicit IntegerType(Type type)
      : spare_bits_(64 - 8 * bytes_of(type)), is_signed_(is_signed(type)) {}

  // Cuts `bits` to this type's width, and extends them again to 64.
  u64 wrap(u64 bits) const {
    const u64 top = bits << spare_bits_;
    return is_signed_ ? static_cast<u64>(static_cast<s64>(top) >> spare_bits_) : top >> spare_bits_;
  }

  Exact value(u64 bits) const {
    return is_signed_ ? static_cast<Exact>(static_cast<s64>(wrap(bits)))
                      : static_cast<Exact>(wrap(bits));
  }

  u64 saturate(Exact whole) const {
    const u64 highest = ~u64{0} >> (spare_bits_ + (is_signed_ ? 1 : 0));
    const Exact limited = std::clamp(whole, is_signed_ ? value(highest + 1) : 0, value(highest));
    return limited < 0 ? static_cast<u64>(static_cast<s64>(limited)) : static_cast<u64>(limited);
  }

  u64 top_bit() const { return wrap(u64{1} << 63 >> spare_bits_); }

 private:
  int spare_bits_;
  bool is_signed_;
};

struct Conversion {
  Type to, from;
  bool to_whole_number = false;
  bool flushes = false;
  bool saturates = false;
  bool rectifies = false;

  u64 operator()(u64 bits) const {
    if (!is_float(from)) return encode(IntegerType(from).value(bits));
    const double value = decode(bits);
    // These two keep a NaN's sign and leading bits, where the others make it all ones.
    if (from == Type::bf16 && to == Type::f32 && !flushes) return bits << 16;
    if (from == Type::f64 && to == Type::f16 && std::isnan(value)) {
      return (bits >> 48 & 0x8000) | 0x7e00 | (bits >> 42 & 0x3ff);
    }
    return encode(to_whole_number ? std::nearbyint(value) : value);
  }

  double decode(u64 bits) const {
    if (from == Type::f64) return from_bits<double>(bits);
    if (from != Type::f32) return SmallFloat(from).decode(bits);
    return flushes ? canonical(flushed(from_bits<float>(bits))) : from_bits<float>(bits);
  }

  u64 encode(Exact value) const {
    if (!is_float(to)) {
      // NaN gives zero, unless either side has 64 bits.
      const bool is_wide = from == Type::f64 || bytes_of(to) == 8;
      if (std::isnan(value)) return is_wide ? IntegerType(to).top_bit() : 0;
      return IntegerType(to).saturate(value);
    }
    if (saturates) value = clamped_to_unit(value);
    if (rectifies && value <= 0) value = 0;
    if (to == Type::f64) return to_bits(static_cast<double>(value));
    if (to != Type::f32) return SmallFloat(to).encode(static_cast<double>(value));
    const auto single =
        from == Type::f64 ? static_cast<float>(value) : canonical(static_cast<float>(value));
    return to_bits(flushes ? flushed(single) : single);
  }
};

// A conversion is slow, and often the same in all lanes: cuda_fp16.h converts even constants.
Action convert_lanes(Reader& reader, Conversion convert) {
  reader.op().is_plain = true;
  const Reg result = reader.result();
  const Reg source = reader.source(convert.from == Type::f32 ? Type::f32 : Type::b64);
  return [=](Warp& warp) {
    const Lanes<u64> bits = warp.read<u64>(source);
    const u64 of_first = convert(bits[0]);
    warp.write(result,
               make_lanes([&](int i) { return bits[i] == bits[0] ? of_first : convert(bits[i]); }));
  };
}

Action decode_cvt(Reader& reader) {
  Conversion convert{.to = reader.take_type(), .from = reader.take_type()};
  const auto whole_rounding = reader.take_any({"rni", "rzi", "rmi", "rpi"});
  const auto rounding =
      whole_rounding ? static_cast<Rounding>(*whole_rounding) : take_rounding(reader);
  convert.to_whole_number = whole_rounding.has_value();
  convert.flushes = reader.take("ftz");
  convert.saturates = reader.take("sat");
  convert.rectifies = reader.take("relu");
  reader.require(bytes_of(convert.to) <= 8 && bytes_of(convert.from) <= 8, "its type");

  if (!is_float(convert.to) && !is_float(convert.from) && !convert.saturates) {
    return map_lanes<u64>(reader, [to = IntegerType(convert.to), from = IntegerType(convert.from)](
                                      u64 bits) { return to.wrap(from.wrap(bits)); });
  }
  if (is_small_float(convert.to) && bytes_of(convert.to) == 4) {
    return rounded(rounding, map_lanes<float, float>(reader, [=](float upper, float lower) {
                     return convert(to_bits(upper)) << 16 | convert(to_bits(lower));
                   }));
  }
  return rounded(rounding, convert_lanes(reader, convert));
}

}  // namespace

void add_conversion_ops(OpcodeTable& table) { table.add("cvt", decode_cvt); }

}  // namespace gpulab::emulator

// Arithmetic in single and double precision.
#include "emulator/ops/floating.hpp"
#include "emulator/ops/lanewise.hpp"

namespace gpulab::emulator {
namespace {

template <class T, class Function>
Action decode_arithmetic(Reader& reader) {
  constexpr auto signature = signature_for<Function, T>;
  const bool flushes = reader.take("ftz");
  const bool saturates = reader.take("sat");
  if (!flushes && !saturates) {
    return map_lanes_as(
        reader, [](auto... values) { return canonical(Function{}(values...)); }, signature);
  }
  const auto flush = [=](T value) { return flushes ? flushed(value) : value; };
  const auto of_lane = [=](auto... values) {
    T result = flush(canonical(Function{}(flush(values)...)));
    // A result is flushed if it would be subnormal with all its digits, even if it rounds to
    // normal.
    if (flushes && std::abs(result) == std::numeric_limits<T>::min()) {
      const auto doubled = static_cast<T>(2 * Function{}(double{flush(values)}...));
      if (std::abs(doubled) < 2 * std::abs(result)) result *= 0;
    }
    return saturates ? clamped_to_unit(result) : result;
  };
  return map_lanes_as(reader, of_lane, signature);
}

// A row that also takes .ftz, .sat and a rounding mode.
template <class TypeList = Floats, class Function>
void arithmetic(OpcodeTable& table, std::string_view form, Function /*of_lane*/) {
  TypeList::for_each(form, [&]<class Member>(Member, const std::string& typed_form) {
    table.add(typed_form, [=](Reader& reader) {
      const Rounding rounding = take_rounding(reader);
      return rounded(rounding, decode_arithmetic<typename Member::type, Function>(reader));
    });
  });
}

// The double-precision approximations read and write only the upper 32 bits.
template <class T>
T coarse(T value) {
  if (std::is_same_v<T, float>) return value;
  return std::isnan(value) ? from_bits<T>(0x7fffffff00000000)
                           : from_bits<T>(to_bits(value) >> 32 << 32);
}

}  // namespace

void add_float_ops(OpcodeTable& table) {
  using Single = Types<F32>;

  // clang-format off
  arithmetic(table, "add", []<class T>(T a, T b) { return a + b; });
  arithmetic(table, "sub", []<class T>(T a, T b) { return a - b; });
  arithmetic(table, "mul", []<class T>(T a, T b) { return a * b; });
  arithmetic(table, "fma", []<class T>(T a, T b, T c) { return std::fma(a, b, c); });
  arithmetic(table, "mad", []<class T>(T a, T b, T c) { return std::fma(a, b, c); });
  arithmetic(table, "div", []<class T>(T a, T b) { return a / b; });
  arithmetic(table, "rcp", []<class T>(T a) { return 1 / a; });
  arithmetic(table, "sqrt", []<class T>(T a) { return std::sqrt(a); });
  arithmetic(table, "neg", []<class T>(T a) { return std::isnan(a) ? a : -a; });
  arithmetic(table, "abs", []<class T>(T a) { return std::isnan(a) ? a : std::abs(a); });
  arithmetic(table, "min", []<class T>(T a, T b) { return least(a, b); });
  arithmetic(table, "max", []<class T>(T a, T b) { return greatest(a, b); });
  arithmetic<Single>(table, "min.NaN", []<class T>(T a, T b) { return std::isunordered(a, b) ? NAN : least(a, b); });
  arithmetic<Single>(table, "max.NaN", []<class T>(T a, T b) { return std::isunordered(a, b) ? NAN : greatest(a, b); });
  lanewise<Floats>(table, "copysign", []<class T>(T sign, T a) { return std::copysign(a, sign); });

  // These are computed in full, so their last bits may differ from the hardware's approximations.
  arithmetic<Single>(table, "div.full", []<class T>(T a, T b) { return a / b; });
  arithmetic<Single>(table, "div.approx", []<class T>(T a, T b) {
    return std::abs(b) > 0x1p126F ? a * (0 / b) : a / b;
  });
  arithmetic(table, "rcp.approx", []<class T>(T a) { return coarse(1 / coarse(a)); });
  arithmetic(table, "rsqrt.approx", []<class T>(T a) { return 1 / std::sqrt(a); });
  arithmetic<Single>(table, "sqrt.approx", []<class T>(T a) { return std::sqrt(a); });
  arithmetic<Single>(table, "sin.approx", []<class T>(T a) { return std::sin(a); });
  arithmetic<Single>(table, "cos.approx", []<class T>(T a) { return std::cos(a); });
  arithmetic<Single>(table, "tanh.approx", []<class T>(T a) { return std::tanh(a); });
  arithmetic<Single>(table, "lg2.approx", []<class T>(T a) { return std::log2(a); });
  arithmetic<Single>(table, "ex2.approx", []<class T>(T a) { return std::exp2(a); });

  lanewise<Floats>(table, "testp.finite", []<class T>(T a) -> u32 { return std::isfinite(a); });
  lanewise<Floats>(table, "testp.infinite", []<class T>(T a) -> u32 { return std::isinf(a); });
  lanewise<Floats>(table, "testp.number", []<class T>(T a) -> u32 { return !std::isnan(a); });
  lanewise<Floats>(table, "testp.notanumber", []<class T>(T a) -> u32 { return std::isnan(a); });
  // clang-format on
}

}  // namespace gpulab::emulator

#include "runner/argument_spec.hpp"

#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "emulator/ops/small_float.hpp"
#include "emulator/registers.hpp"
#include "os/files.hpp"

namespace gpulab {
namespace {

using emulator::from_bits;
using emulator::SmallFloat;
using emulator::to_bits;
using ptx::Type;

constexpr std::array types{Type::s8,  Type::u8,  Type::s16, Type::u16, Type::s32, Type::u32,
                           Type::s64, Type::u64, Type::f16, Type::f32, Type::f64};

template <class Number>
bool read_all(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && end == text.end();
}

std::string value_text(Type type, std::uint64_t bits) {
  if (type == Type::f16) return fmt::format("{:g}", SmallFloat(type).decode(bits));
  if (type == Type::f32) return fmt::format("{}", from_bits<float>(bits));
  if (type == Type::f64) return fmt::format("{}", from_bits<double>(bits));
  const int spare = 64 - 8 * bytes_of(type);
  return is_signed(type) ? std::to_string(static_cast<Index>(bits << spare) >> spare)
                         : std::to_string(bits);
}

}  // namespace

std::string argument_type_name(Type type) { return replace_all(name_of(type), "s", "i"); }

ArgumentSpec::ArgumentSpec(std::string text) : text_(std::move(text)) {
  const auto equals = text_.find('=');
  if (equals == std::string::npos)
    refuse("write a number as i32=1000, and a buffer as f32[1024]=random");
  const auto head = split(lowercase(trim(text_.substr(0, equals))), '[');
  value_ = trim(text_.substr(equals + 1));
  if (!value_.starts_with('@')) value_ = lowercase(value_);

  std::vector<std::string> names;
  for (const Type type : types) {
    if (names.emplace_back(argument_type_name(type)) == head[0]) type_ = type;
  }
  if (argument_type_name(type_) != head[0] || type_ == Type{})
    refuse("the type must be " + listed(names, "or"));
  if (head.size() > 1) {
    if (head.size() > 2 || !head[1].ends_with(']')) refuse("write a buffer as f32[1024]=random");
    count_ = parse_integer(fmt::format("in --arg '{}', the length", text_),
                           head[1].substr(0, head[1].size() - 1), 1, Index{1} << 40);
  }

  if (is_buffer() && value_.starts_with('@')) {
    require_whole_file();
  } else if (is_buffer() && value_ == "zeros") {
    constant_ = 0;
  } else if (!is_buffer() || (value_ != "iota" && value_ != "random")) {
    constant_ = parse_value();
  }
}

void ArgumentSpec::read_file_if_any() {
  if (!file().empty()) content_ = std::make_shared<const std::string>(read_file(file(), bytes()));
}

void ArgumentSpec::generate(Index first, std::span<std::byte> data, std::uint64_t seed) const {
  if (content_) {
    std::memcpy(data.data(), content_->data() + first * bytes_of(type_), data.size());
    return;
  }
  const bool counts_up = value_ == "iota";
  const auto random = [&](Index i) {
    const std::uint64_t bits = random_bits(seed, i);
    return is_float(type_) ? static_cast<double>(bits >> 40) * 0x1p-23 - 1
                           : static_cast<double>(bits % 128);
  };
  for (Index k = 0, i = first; k < std::ssize(data); k += bytes_of(type_), ++i) {
    const std::uint64_t bits =
        constant_ ? *constant_ : encode(counts_up ? static_cast<double>(i) : random(i));
    std::memcpy(&data[k], &bits, bytes_of(type_));
  }
}

std::string ArgumentSpec::preview(std::span<const std::byte> data) const {
  constexpr Index shown = 6;
  const auto at = [&](Index i) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &data[i * bytes_of(type_)], bytes_of(type_));
    return value_text(type_, bits);
  };
  std::string text;
  for (Index i = 0; i < std::min(shown, count() - 1); ++i) text += at(i) + ", ";
  return text + (count() > shown + 1 ? "..., " : "") + at(count() - 1);
}

std::uint64_t ArgumentSpec::encode(double value) const {
  if (type_ == Type::f16) return SmallFloat(type_).encode(value);
  if (type_ == Type::f32) return to_bits(static_cast<float>(value));
  return type_ == Type::f64 ? to_bits(value) : to_bits(static_cast<Index>(value));
}

std::uint64_t ArgumentSpec::parse_value() const {
  // Read as the widest float, which holds every 64-bit integer, and takes inf and nan.
  long double value = 0;
  if (!read_all(value_, value)) {
    const auto size = parse_number(value_);
    if (!size)
      refuse(is_buffer() ? "the contents must be zeros, iota, random, a number or @FILE"
                         : "the value must be a number");
    value = *size;
  }
  if (is_float(type_)) return encode(static_cast<double>(value));

  const long double end = std::ldexp(1.0L, 8 * bytes_of(type_) - (is_signed(type_) ? 1 : 0));
  const long double least = is_signed(type_) ? -end : 0;
  if (!(value >= least && value < end && value == std::floor(value))) {
    refuse(fmt::format("the value must be a whole number from {:.0f} to {:.0f}", least, end - 1));
  }
  return value < 0 ? to_bits(static_cast<Index>(value)) : static_cast<std::uint64_t>(value);
}

void ArgumentSpec::require_whole_file() const {
  std::error_code error;
  const auto size = std::filesystem::file_size(file(), error);
  if (error) refuse(fmt::format("cannot read {}: {}", file(), error.message()));
  if (static_cast<Index>(size) != bytes()) {
    refuse(fmt::format("that is {} bytes of raw little-endian values, but {} has {}", bytes(),
                       file(), size));
  }
}

void ArgumentSpec::refuse(std::string_view why) const {
  throw UsageError("--arg '{}': {}", text_, why);
}

}  // namespace gpulab

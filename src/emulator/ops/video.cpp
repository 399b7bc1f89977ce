// The video instructions, such as vabsdiff4, which work on the bytes or halves of a word.
#include "emulator/ops/lanewise.hpp"

namespace gpulab::emulator {
namespace {

using ptx::Type;

// Some bits of a word, or of the pair of the first two operands.
struct Field {
  int start = 0, width = 32;

  s64 of(u64 word, bool is_signed) const {
    const u64 top = word << (64 - start - width);
    return is_signed ? static_cast<s64>(top) >> (64 - width)
                     : static_cast<s64>(top >> (64 - width));
  }
  u32 put(s64 value, u32 word) const {
    const u64 mask = ((u64{1} << width) - 1) << start;
    return static_cast<u32>((static_cast<u64>(value) << start & mask) | (word & ~mask));
  }
  s64 clamp(s64 value, bool is_signed) const {
    const s64 count = s64{1} << width;
    return is_signed ? std::clamp(value, -count / 2, count / 2 - 1)
                     : std::clamp<s64>(value, 0, count - 1);
  }
};

// The fields that a selector such as the b3210 of %r1.b3210 names, from the lowest part up.
std::vector<Field> fields_of(const Reader& reader, const std::string& operand,
                             const std::string& otherwise) {
  const std::size_t dot = operand.find('.');
  const std::string selector = dot == std::string::npos ? otherwise : operand.substr(dot + 1);
  if (selector.empty()) return {Field{}};
  const int width = selector[0] == 'b' ? 8 : 16;
  std::vector<Field> fields;
  for (std::size_t k = selector.size() - 1; k > 0; --k) {
    const Field& field = fields.emplace_back(Field{(selector[k] - '0') * width, width});
    reader.require(field.start >= 0 && field.start + width <= 64, "this selector");
  }
  reader.require(!fields.empty(), "this selector");
  return fields;
}

using OnParts = std::function<s64(s64, s64)>;

// One instruction, on 1, 2 or 4 parts of a word.
class Video {
 public:
  Video(Reader& reader, int parts, OnParts operation, bool has_result_type,
        std::optional<int> implied_step = {})
      : operation_(std::move(operation)),
        parts_(parts),
        is_result_signed_(has_result_type && is_signed(reader.take_type())),
        is_signed_{is_signed(reader.take_type()), is_signed(reader.take_type())},
        saturates_(reader.take("sat")),
        second_step_(implied_step ? implied_step : reader.take_any({"add", "min", "max"})) {
    const std::array<std::string, 2> defaults = parts == 1 ? std::array<std::string, 2>{}
                                                : parts == 2
                                                    ? std::array<std::string, 2>{"h10", "h32"}
                                                    : std::array<std::string, 2>{"b3210", "b7654"};
    const ptx::Operand& target = reader.next();
    result_ = reader.result(target, target.name.find('.'));
    targets_ = fields_of(reader, target.name, defaults[0]);
    for (const int k : {0, 1}) {
      ptx::Operand operand = reader.next();
      fields_[k] = fields_of(reader, operand.name, defaults[k]);
      reader.require(std::ssize(fields_[k]) == parts, "this selector");
      operand.name = operand.name.substr(0, operand.name.find('.'));
      sources_[k] = reader.source(operand, Type::b32);
    }
    sources_[2] =
        reader.operands_left() > 0 ? reader.source(Type::b32) : reader.names().constant(0);
    // There, GPUs do not do what the manual says.
    reader.require(!saturates_ || parts > 1 || targets_.front().width == 32,
                   "the modifier .sat on a part of a word");
    for (const Field target_field : targets_)
      reader.require(target_field.start < 32 && (parts == 1 || target_field.width == 32 / parts),
                     "this selector");
  }

  void operator()(Warp& warp) const {
    const std::array values{warp.read<u32>(sources_[0]), warp.read<u32>(sources_[1]),
                            warp.read<u32>(sources_[2])};
    warp.write(result_, make_lanes([&](int i) {
                 return of_lane(values[0][i], values[1][i], values[2][i]);
               }));
  }

 private:
  u32 of_lane(u32 a, u32 b, u32 c) const {
    const u64 pair = u64{b} << 32 | a;
    for (const Field target : targets_) {
      const int part = parts_ == 1 ? 0 : target.start / target.width;
      s64 value = operation_(fields_[0][part].of(pair, is_signed_[0]),
                             fields_[1][part].of(parts_ == 1 ? b : pair, is_signed_[1]));
      if (saturates_) value = target.clamp(value, is_result_signed_);
      const s64 other = Field{}.of(c, is_result_signed_);
      c = !second_step_ ? target.put(value, c)
                        : static_cast<u32>(std::array{value + other, std::min(value, other),
                                                      std::max(value, other)}[*second_step_]);
    }
    return c;
  }

  OnParts operation_;
  int parts_;
  bool is_result_signed_;
  std::array<bool, 2> is_signed_;
  bool saturates_;
  std::optional<int> second_step_;
  Reg result_;
  std::array<Reg, 3> sources_;
  std::vector<Field> targets_;
  std::array<std::vector<Field>, 2> fields_;
};

OnParts take_comparison_of_parts(Reader& reader) {
  // Each one's position, from 1, is its set of less, equal and greater.
  const int relations = 1 + reader.take_one({"lt", "eq", "le", "gt", "ne", "ge"});
  return [=](s64 a, s64 b) { return relations >> (a < b ? 0 : a == b ? 1 : 2) & 1; };
}

// add, min and max on two halves at once, and with .relu, which Hopper has in hardware.
void add_paired(OpcodeTable& table, const std::string& form, Field half, bool is_signed,
                const OnParts& operation) {
  table.add(form, [=](Reader& reader) {
    reader.take("relu");
    const s64 least = reader.instruction().has("relu") ? 0 : std::numeric_limits<s64>::min();
    return map_lanes<u32, u32>(reader, [=](u32 a, u32 b) {
      u32 word = 0;
      for (Field field = half; field.start < 32; field.start += field.width)
        word = field.put(std::max(least, operation(field.of(a, is_signed), field.of(b, is_signed))),
                         word);
      return word;
    });
  });
}

}  // namespace

void add_video_ops(OpcodeTable& table) {
  const std::map<std::string, OnParts> operations{
      {"add", std::plus{}},
      {"sub", std::minus{}},
      {"absdiff", [](s64 a, s64 b) { return std::abs(a - b); }},
      {"min", [](s64 a, s64 b) { return std::min(a, b); }},
      {"max", [](s64 a, s64 b) { return std::max(a, b); }},
      {"avrg", [](s64 a, s64 b) { return (a + b + (a + b >= 0 ? 1 : 0)) >> 1; }}};
  for (const int parts : {1, 2, 4}) {
    const std::string suffix = parts == 1 ? "" : std::to_string(parts);
    for (const auto& entry : operations) {
      table.add(fmt::format("v{}{}", entry.first, suffix),
                [=](Reader& reader) -> Action { return Video(reader, parts, entry.second, true); });
    }
    table.add("vset" + suffix, [=](Reader& reader) -> Action {
      return Video(reader, parts, take_comparison_of_parts(reader), false);
    });
  }
  for (const bool is_left : {true, false}) {
    table.add(is_left ? "vshl" : "vshr", [=](Reader& reader) -> Action {
      const bool wraps = reader.take_one({"clamp", "wrap"}) == 1;
      return Video(
          reader, 1,
          [=](s64 a, s64 b) {
            const s64 count = wraps ? b % 32 : std::min<s64>(b, 32);
            return is_left ? Field{0, 34}.of(static_cast<u64>(a) << count, true) : a >> count;
          },
          true);
    });
  }
  table.add("vmad", [](Reader& reader) -> Action {
    reader.require(!reader.instruction().has("sat"), "the modifier .sat");
    return Video(
        reader, 1, [](s64 a, s64 b) -> s64 { return static_cast<u32>(a) * static_cast<u32>(b); },
        true, 0);
  });
  for (const std::string name : {"add", "min", "max"}) {
    add_paired(table, name + ".s16x2", {0, 16}, true, operations.at(name));
    add_paired(table, name + ".u16x2", {0, 16}, false, operations.at(name));
    if (name != "add") add_paired(table, name + ".s32.relu", {}, true, operations.at(name));
  }
}

}  // namespace gpulab::emulator

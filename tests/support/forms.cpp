#include "support/forms.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <limits>

#include "core/geometry.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "emulator/ops/small_float.hpp"
#include "emulator/registers.hpp"
#include "os/files.hpp"

namespace gpulab::test {
namespace {

using namespace emulator;
using Values = std::vector<u64>;

int bytes_of_kind(char kind) {
  const auto is_one_of = [=](std::string_view kinds) {
    return kinds.find(kind) != std::string_view::npos;
  };
  return is_one_of("hxb") ? 2 : is_one_of("ldAK") ? 8 : 4;
}

Values integer_edges(int bits) {
  const u64 top = u64{1} << (bits - 1);
  const u64 half = u64{1} << bits / 2;
  Values values{0, 1, 2, 3, 7, 127, 128, 255, half - 1, half, top - 1, top, top + 1, top / 128 + 1};
  for (const u64 magnitude : {1, 2, 7, 129}) values.push_back(-magnitude);
  for (int i = 0; i < 4; ++i) values.push_back(random_bits(bits, i));
  return values;
}

template <class T>
Values float_edges() {
  using Limits = std::numeric_limits<T>;
  Values values;
  for (const T value : std::initializer_list<T>{0,
                                                -T{0},
                                                1,
                                                -1,
                                                0.5,
                                                1.5,
                                                -2.5,
                                                3,
                                                1 + Limits::epsilon(),
                                                T{1} / 3,
                                                T{-1e-5},
                                                65520,
                                                T{0x1p31},
                                                T{-1e19},
                                                Limits::denorm_min(),
                                                -Limits::min() / 3,
                                                Limits::min(),
                                                Limits::max(),
                                                -Limits::max() / 3,
                                                Limits::infinity(),
                                                -Limits::infinity(),
                                                Limits::quiet_NaN()}) {
    values.push_back(to_bits(value));
  }
  return values;
}

Values edges_of(char kind) {
  switch (kind) {
    case 'n':
      return {0, 1, 2, 5, 8, 15, 16, 17, 24, 31, 32, 33, 63, 64, 65, 255, 256, 260, ~u32{0}};
    case 'f': return float_edges<float>();
    case 'd': return float_edges<double>();
    case 'x':
      return {0,      0x8000, 0x3c00, 0xbc00, 0x3800, 0x3e00, 0xc100, 0x3c01, 0x3555,
              0x6800, 1,      0x8155, 0x0400, 0x7bff, 0xf555, 0x7c00, 0xfc00, 0x7e00};
    case 'b':
      return {0,      0x8000, 0x3f80, 0xbf80, 0x3f00, 0x3fc0, 0xc020, 0x3f81, 0x3eab,
              0x4380, 1,      0x802b, 0x0080, 0x7f7f, 0xfeab, 0x7f80, 0xff80, 0x7fc0};
    case 'h':
    case 'r':
    case 'l': return integer_edges(8 * bytes_of_kind(kind));
    default: return {};
  }
}

// For the cases beyond the edges, and for kinds that have none.
u64 random_value(char kind, u64 bits) {
  const double moderate = static_cast<double>(bits >> 11) * 0x1p-50 - 4;
  const double scaled = std::ldexp(moderate, static_cast<int>(bits % 41) - 20);
  const auto edge = [&](char of, int shift) {
    return edges_of(of)[(bits >> shift) % edges_of(of).size()];
  };
  switch (kind) {
    case 'w': return bits % 8;
    case 'n': return bits % 70;
    case 'i':
    case 'j': {
      const SmallFloat format(kind == 'i' ? ptx::Type::f16 : ptx::Type::bf16);
      return u32{format.encode(std::round(moderate))} << 16 |
             format.encode(static_cast<int>(bits % 7) - 3);
    }
    case 'k': return to_bits(static_cast<float>(std::round(moderate)));
    case 'K': return to_bits(std::round(moderate));
    case 'e': return (bits & 0x87878787) | 0x38383838;
    case 'a': return to_bits(static_cast<float>(moderate));
    case 'A': return to_bits(moderate);
    case 'f': return to_bits(static_cast<float>(scaled));
    case 'd': return to_bits(scaled);
    case 'x': return SmallFloat(ptx::Type::f16).encode(scaled);
    case 'b': return SmallFloat(ptx::Type::bf16).encode(scaled);
    case 'X': return edge('x', 0) << 16 | edge('x', 32);
    case 'B': return edge('b', 0) << 16 | edge('b', 32);
    default: return bits;
  }
}

void expand(const std::string& line, std::vector<std::string>& expanded) {
  const auto open = line.find('<');
  if (open == std::string::npos) return expanded.push_back(line);
  const auto close = line.find('>', open);
  for (const std::string& choice : split(line.substr(open + 1, close - open - 1), '|')) {
    expand(line.substr(0, open) + choice + line.substr(close + 1), expanded);
  }
}

Form parse_form(const std::string& line) {
  const auto divider = line.find_first_of(":=");
  const auto words = split(trim(line.substr(0, divider)), ' ');
  Form form{.text = line,
            .result = line[0],
            .code = line.substr(divider + 2),
            .is_expression = line[divider] == '='};
  if (words[0].size() > 1) {
    form.relative_to_one = words[0][2] == '~';
    form.epsilons = std::stod(words[0].substr(words[0].rfind('~') + 1));
  }
  const bool is_bare = form.code.find(' ') == std::string::npos && !form.is_expression;
  if (is_bare) form.code += " %0";
  for (std::size_t k = 1; k < words.size(); ++k) {
    form.operands += words[k];
    if (is_bare) form.code += fmt::format(", %{}", k);
  }
  if (is_bare) form.code += ";";
  return form;
}

}  // namespace

int Form::result_bytes() const { return bytes_of_kind(result); }

// Every pair of edge values for the first two operands, with edges drawn at random for the others,
// and then some ordinary values.
std::vector<u64> Form::inputs() const {
  std::vector<Values> edges;
  for (const char kind : operands) edges.push_back(edges_of(kind));
  const std::size_t pairs = edges[0].size() * (edges.size() > 1 ? edges[1].size() : 1);

  Values values(operands_per_case * round_up(static_cast<Index>(pairs) + 96, cases_per_block));
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t index = i / operands_per_case;
    const std::size_t k = i % operands_per_case;
    if (k >= operands.size()) continue;
    const u64 bits = random_bits(1, i);
    const bool is_edge = index < pairs && !edges[k].empty();
    values[i] = is_edge ? edges[k][(k == 0   ? index
                                    : k == 1 ? index / edges[0].size()
                                             : bits) %
                                   edges[k].size()]
                        : random_value(operands[k], bits);
  }
  return values;
}

std::string Form::kernel(const std::string& name) const {
  const auto type = [&](char kind) {
    if (is_expression) return bytes_of_kind(kind) == 8 ? "double" : "float";
    return std::array{"unsigned short", "unsigned", "unsigned long long"}[bytes_of_kind(kind) / 4];
  };
  std::string body = fmt::format("{} result;", type(result));
  std::string constraints = fmt::format("\"={}\"(result)", "hrl"[result_bytes() / 4]);
  for (std::size_t k = 0; k < operands_per_case; ++k) {
    const char kind = k < operands.size() ? operands[k] : 'r';
    body += fmt::format(" {0} {1} = *({0}*)&in[{2} * i + {3}];", type(kind), "abcd"[k],
                        operands_per_case, k);
    constraints += fmt::format(", \"+{}\"({})", "hrl"[bytes_of_kind(kind) / 4], "abcd"[k]);
  }
  body +=
      is_expression
          ? fmt::format(" result = {};", code)
          : fmt::format(
                R"( asm volatile("{{ .reg .pred p, q; .reg .b32 t; .reg .b64 u; .reg .b32 w, x, y, z; mov.u32 t, %%laneid; {} }}")"
                R"( : {} : "l"(&scratch[i]), "r"((unsigned)__cvta_generic_to_shared(&s[threadIdx.x])) : "memory");)",
                code, constraints);
  return fmt::format(
      "extern \"C\" __global__ void {}(unsigned long long* in, {}* out, int4* scratch) {{ "
      "__shared__ int4 s[{}]; "
      "const int i = blockIdx.x * blockDim.x + threadIdx.x; {} out[i] = result; }}\n",
      name, type(result), cases_per_block, body);
}

bool Form::accepts(u64 actual, u64 recorded) const {
  if (actual == recorded || epsilons == 0) return actual == recorded;
  const auto value = [&](u64 bits) {
    return result == 'd'   ? from_bits<double>(bits)
           : result == 'f' ? from_bits<float>(bits)
                           : SmallFloat(ptx::Type::f16).decode(bits);
  };
  const double epsilon = result == 'd' ? DBL_EPSILON : result == 'f' ? FLT_EPSILON : 0x1p-10;
  const double smallest = relative_to_one ? 1
                          : result == 'd' ? DBL_MIN
                          : result == 'f' ? FLT_MIN
                                          : 0x1p-14;
  if (std::isnan(value(recorded))) return std::isnan(value(actual));
  return std::isfinite(value(recorded)) &&
         std::abs(value(actual) - value(recorded)) <=
             epsilons * epsilon * std::max(std::abs(value(recorded)), smallest);
}

std::vector<Form> read_forms(const std::string& family) {
  std::vector<std::string> lines;
  for (const std::string& line : lines_of(read_file("tests/data/instructions/" + family + ".txt")))
    expand(line, lines);
  std::vector<Form> forms(lines.size());
  std::ranges::transform(lines, forms.begin(), parse_form);
  return forms;
}

}  // namespace gpulab::test

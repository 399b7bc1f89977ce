// For libFuzzer: see scripts/fuzz. The first byte picks the parser.
#include <cstdint>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "course/param_values.hpp"
#include "runner/argument_spec.hpp"
#include "user_data/number_list.hpp"

namespace gpulab {
namespace {

void parse(int choice, const std::string& text) {
  if (choice == 0) parse_number_list(text, "numbers");
  if (choice == 1) parse_integer("--n", text, 0, Index{1} << 53);
  if (choice == 2) parse_shape("--grid", text).count();
  if (choice == 3 && text.find('@') == std::string::npos) {
    const ArgumentSpec argument(text);
    if (argument.bytes() > 4096) return;
    std::vector<std::byte> bytes(argument.bytes());
    argument.generate(0, bytes, 1);
    argument.preview(bytes);
  }
  if (choice >= 4) {
    const ParamSpec param{.name = "n", .type = static_cast<ParamType>(choice - 4), .max = 0x1p40};
    for (const Point& point : parse_sweep(param, text)) to_string(point.value);
  }
}

}  // namespace
}  // namespace gpulab

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  if (size > 0) gpulab::parse(data[0] % 8, {data + 1, data + size});
  return 0;
} catch (const gpulab::UsageError&) {
  return 0;
}

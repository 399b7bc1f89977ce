// However its text is damaged, the parser returns a module or throws a SyntaxError. This runs
// under AddressSanitizer and UndefinedBehaviorSanitizer, which turn any other outcome into a crash.
#include <gtest/gtest.h>

#include <fstream>
#include <random>
#include <sstream>

#include "ptx/parser.hpp"
#include "ptx/tokens.hpp"

namespace gpulab::ptx {
namespace {

std::string sample() {
  return (std::ostringstream() << std::ifstream("tests/data/syntax.ptx").rdbuf()).str();
}

void damage(std::string& text, std::mt19937& random) {
  constexpr std::array splinters{"{",
                                 "}",
                                 "[",
                                 "]",
                                 "(",
                                 ")",
                                 ";",
                                 ",",
                                 "\"",
                                 "/*",
                                 "//",
                                 "::",
                                 "-",
                                 "+",
                                 "|",
                                 "@",
                                 "!",
                                 "<",
                                 "=",
                                 "0x",
                                 "0f",
                                 "1e",
                                 "99999999999999999999",
                                 "2147483647",
                                 ".loc",
                                 ".file",
                                 ".align",
                                 ".v4",
                                 "\\"};
  const std::size_t at = random() % (text.size() + 1);
  const std::size_t length = random() % 40;
  switch (random() % 6) {
    case 0: text.erase(at, length); break;
    case 1: text.resize(at); break;
    case 2: text.insert(at, splinters[random() % splinters.size()]); break;
    case 3: text.insert(at, 1, static_cast<char>(random())); break;
    case 4: text.insert(at, text.substr(random() % (text.size() + 1), length)); break;
    default: text.insert(at, length * length * length, "{[("[random() % 3]);
  }
}

TEST(Parser, ReadsEveryOddityOfSyntax) {
  const Module module = parse(sample());
  const Function& kernel = *module.find("kernel");
  std::vector<std::string> texts(kernel.instructions.size());
  std::ranges::transform(kernel.instructions, texts.begin(), &Instruction::text);
  EXPECT_EQ(texts, (std::vector<std::string>{
                       "ld.volatile.shared::cta.v2.f32 {%f1, %f2}, [%rd2-12]",
                       "shfl.sync.down.b32 %r1|%p1, %r2, 1, 31, -1", "@!%p1 bra $L__BB0_1",
                       "setp.lt.f32 p, 0f3F800000, 0dBFF8000000000000", "mov.u32 %r1, WARP_SZ",
                       "st.param.b64 [param0], %rd1", "call.uni (retval0), helper, (param0)",
                       "brx.idx %r1, table", "ret"}));
  EXPECT_EQ(kernel.parameters[0].bytes(), 16);
  EXPECT_EQ(kernel.tuning.at("maxntid"), Dim3(256, 2, 1));
  EXPECT_EQ(module.variables[0].initialiser.size(), 2);
  EXPECT_EQ(module.variables[2].elements, 0);
  // File 2 is not listed, as if it were one of the toolkit's headers.
  EXPECT_EQ(module.source_line(kernel.instructions[1].location), (SourceLine{"mine.cu", 7}));
}

TEST(Parser, SurvivesDamagedText) {
  const std::string whole = sample();
  int refused = 0;
  constexpr int rounds = 5'000;
  for (int seed = 0; seed < rounds; ++seed) {
    std::mt19937 random(seed);
    std::string text = whole;
    for (int wounds = 1 + seed % 3; wounds > 0; --wounds) damage(text, random);
    // An exact copy, so that a read past its end is past its allocation too.
    const std::vector<char> exact(text.begin(), text.end());
    try {
      const Module module = parse({exact.data(), exact.size()});
      for (const Function& function : module.functions) {
        for (const Instruction& instruction : function.instructions)
          module.source_line(instruction.location);
      }
    } catch (const SyntaxError& error) {
      ASSERT_TRUE(std::string_view(error.what()).starts_with("cannot read line ")) << seed;
      ++refused;
    }
  }
  EXPECT_GT(refused, rounds / 2);
  EXPECT_LT(refused, rounds);
}

}  // namespace
}  // namespace gpulab::ptx

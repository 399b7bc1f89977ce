#include "compiler/loop_bounds.hpp"

#include <gmock/gmock.h>

namespace gpulab::test {
namespace {

std::string overrun_in(const std::string& before, const std::string& body) {
  const SourceOutline outline(
      SourceText(before + " void f(int m, float p[4], float (&r)[N / 8], Four& q) {" + body + "}"));
  const auto lines = static_cast<int>(std::ranges::count(before, '\n'));
  const auto found = loop_overruns_in(outline, outline.function_at(lines + 1));
  return found.empty() ? "" : found.begin()->second;
}

TEST(LoopBounds, ALoopThatPlainlyRunsPastALocalArrayIsFound) {
  const std::vector<std::array<std::string, 3>> wrong{
      {"", "float a[4]; for (int k = 0; k <= 4; ++k) a[k] = 0;", "a[4]"},
      {"", "float x, a[4]; for (int k = 0; k < 6; k++) { x = 1; x += a[k]; }", "a[5]"},
      {"#define N 8\n", "int a[N]; for (int k = 1; k < N; ++k) a[k + 1] = 0;", "a[8]"},
      {"template <int N>", "int a[N / 2]; for (int k = 0; k <= N / 2; ++k) a[k] = 0;", "a[N/2]"},
      {"", "int a[2][3]; for (int i = 0; i < 3; ++i) for (int j = 0; j < 3; ++j) a[i][j] = 0;",
       "a[2]"},
      {"constexpr int n = 8; struct S { int a[n], b[n]; };",
       "S s; for (int k = 0; k <= n; k += 4) s.b[k] = 0;", "b[8]"},
      {"", "float a[4]; for (int k = 0; k <= 8; ++k) { float& x = a[k / 2]; x = 0; }", "a[4]"},
      {"", "float a[7]; for (int k = 0; k < 4; ++k) a[2 * k + 1] = 0;", "a[7]"},
      {"const int N = 64;", "for (int k = 0; k <= N / 4; ++k) r[k / 2] = 0;", "r[8]"},
      {"template <int N>", "for (int k = 0; k <= N / 4; ++k) r[k / 2] = 0;", "r[N/8]"},
      {"using Four = float[4];", "for (int k = 0; k <= 4; ++k) q[k] = 0;", "q[4]"},
      {"using Four = float[4];", "Four a; for (int k = 0; k <= 4; ++k) a[k] = 0;", "a[4]"}};
  for (const auto& [before, body, element] : wrong)
    EXPECT_THAT(overrun_in(before, body), testing::HasSubstr(element)) << body;
}

TEST(LoopBounds, ALoopThatMayBeRightIsLeftAlone) {
  const std::vector<std::array<std::string, 2>> right{
      {"", "float a[4]; for (int k = 0; k < 4; ++k) a[k] = 0;"},
      {"", "float a[5]; for (int k = 0; k <= 6; k += 4) a[k] = 0;"},
      {"", "float a[4]; for (int k = 0; k <= 4; ++k) if (k < 4) a[k] = 0;"},
      {"", "float a[4]; for (int k = 0; k <= 4; ++k) { m = k < 4 && a[k] > 0; }"},
      {"", "float a[4]; for (int k = 0; k <= 4; ++k) { a[k] = 0; if (k == m) break; }"},
      {"", "float a[4]; for (int k = 0; k <= 4; ++k) { a[k] = 0; ++k; ++k; }"},
      {"", "float a[4]; for (int k = 0; k <= 4 && k < m; ++k) a[k] = 0;"},
      {"", "float a[4]; for (int k = 0; k <= 4; ++k) p = &a[k];"},
      {"", "float a[4]; for (int k = 0; k <= 4; ++k) for (int j = k; j < 4; ++j) a[k] = 0;"},
      {"", "for (int k = 0; k < 8; ++k) p[k] = 0;"},
      {"", "float a[4]; for (int k = 0; k < 16; ++k) a[k % 4] += a[k / 2 / 2];"},
      {"", "float a[4]; for (int k = 4; k < 8; ++k) a[k - 2 - 2] = a[k - m];"},
      {"template <int N>", "for (int k = 0; k < N / 4; ++k) r[k / 2] = 0;"},
      {"template <int N>", "for (int k = 0; k < 5000; ++k) r[k] = 0;"},
      {"using Four = float*;", "for (int k = 0; k < 8; ++k) q[k] = 0;"},
      {"", "{ float* r = p; for (int k = 0; k <= N; ++k) r[k] = 0; }"},
      {"", "int n = 8; n -= 4; float a[4]; for (int k = 0; k < n; ++k) a[k] = 0;"},
      {"", "{ int a[2]; } int a[8]; for (int k = 0; k < 8; ++k) a[k] = 0;"},
      {"const int m = 8;", "float a[4]; for (int k = 0; k < m; ++k) a[k] = 0;"},
      {"#ifndef N\n#define N 2\n#endif\n", "int a[N]; for (int k = 0; k < 4; ++k) a[k] = 0;"},
      {"struct S { int a[8]; };", "int a[2]; S* s; for (int k = 0; k < 8; ++k) s->a[k] = 0;"}};
  for (const auto& [before, body] : right) EXPECT_EQ(overrun_in(before, body), "") << body;
}

}  // namespace
}  // namespace gpulab::test

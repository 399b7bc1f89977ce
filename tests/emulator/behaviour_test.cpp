#include "support/kernels.hpp"

namespace gpulab::test {
namespace {

constexpr int threads = 256;

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int tile_product(int row, int col, bool by_rows) {
  const auto at = [=](int r, int c) { return by_rows ? 16 * r + c : 16 * c + r; };
  int sum = (16 * row + col) % 3;
  for (int k = 0; k < 16; ++k) sum += (at(row, k) % 7 - 3) * (at(k, col) % 5 - 1);
  return sum;
}

// What each kernel of behaviour.cu leaves in out[i].
const std::map<std::string, std::function<int(int)>> expectations{
    {"recursion", [](int i) { return fibonacci(i % 12); }},
    {"function_pointers", [](int i) { return i % 2 == 0 ? 2 * i : -i; }},
    {"structs_by_value", [](int i) { return 2 + 2 * i + 5 + i + 1; }},
    {"initialisers", [](int i) { return std::array{2, 3, 5, 7, 0, 0}[i % 6] + 100; }},
    {"local_array", [](int i) { return i % 40 * (i % 40); }},
    {"switch_and_loops",
     [](int i) { return std::array{0, 1, 1, 11, 111, 1111, 2111, 2111, 2111}[i % 9]; }},
    {"generic_pointers", [](int i) { return i + (i % 64 % 3 == 0 ? 1000 : 0); }},
    {"bytes_side_by_side", [](int i) { return 63 - i % 64; }},
    {"shuffles_in_both_branches", [](int i) { return i % 2 == 0 ? i + 1 : -2 * (i - 1); }},
    {"rejoins_after_early_return", [](int i) { return i % 4 == 1 ? 0 : 24; }},
    {"tiles_of_a_warp", [](int i) { return i ^ 7; }},
    {"producer_and_consumer", [](int i) { return i % 64 < 32 ? i + 32 : 0; }},
    {"pipelined_copy", [](int i) { return i ^ 63; }},
    {"split_barrier", [](int i) { return i ^ 63; }},
    {"last_block_finishes", [](int i) { return i + 1; }},
    {"spin_lock", [](int i) { return i == 0 ? threads : 0; }},
    {"blocks_wait_for_later_ones", [](int i) { return i % 64 + 3 - i / 64; }},
    {"guesses_before_atomics",
     [](int i) { return i == 0   ? 2 * threads
                        : i == 1 ? threads - 1
                                 : 0; }},
    {"volatile_flag_and_warp", [](int i) { return i % 64 == 0 ? 64 : 0; }},
    {"all_raise_one_flag", [](int i) { return i == 0 ? 7 : 0; }},
    {"wmma_by_rows", [](int i) { return tile_product(i / 16, i % 16, true); }},
    {"wmma_by_columns", [](int i) { return tile_product(i % 16, i / 16, false); }},
    {"wmma_in_other_shapes", [](int) { return 256; }},
    {"counted_barrier_after_exits", [](int i) { return i % 64 < 48 ? 1 : 0; }},
    {"undefined_values_that_decide_nothing", [](int) { return 15; }},
    {"counters_that_are_polled_and_reset", [](int i) { return i == 0 ? 3 : 0; }},
    {"prints", [](int) { return 0; }},
};

using Behaviour = DeviceTest;

TEST_P(Behaviour, OfCorrectKernelsIsRightAndClean) {
  KernelFile file("tests/data/behaviour.cu", GetParam());
  EXPECT_EQ(file.kernels().size(), expectations.size());
  for (const auto& [name, expected] : expectations) {
    SCOPED_TRACE(name);
    const Address out = file.buffer("out", std::vector<int>(threads));
    const Observations seen = file.launch(name, {4, 64, 64}, out).seen;
    for (const Finding& finding : seen.findings)
      ADD_FAILURE() << finding.line << ": " << finding.message;

    std::vector<int> wanted(threads);
    for (int i = 0; i < threads; ++i) wanted[i] = expected(i);
    EXPECT_EQ(file.read<int>(out, threads), wanted);
    EXPECT_EQ(seen.output,
              name == "prints" ? "-70| 2.50|text|1099511627776|0xff|z|7   |100%\n" : "");
  }
}

INSTANTIATE_TEST_SUITE_P(, Behaviour, each_device(), device_name);

}  // namespace
}  // namespace gpulab::test

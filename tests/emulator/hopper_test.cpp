// Counters, outputs and faults against what real GPUs and NVIDIA's tools gave.
#include <numeric>
#include <sstream>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "json/json.hpp"
#include "os/files.hpp"
#include "support/kernels.hpp"

namespace gpulab::test {
namespace {

constexpr std::size_t elements = 65536;

std::string crc32(const std::vector<unsigned char>& bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc % 2 == 0 ? 0 : 0xedb88320);
  }
  return fmt::format("{:08x}", ~crc);
}

// Calls check(the record, what the emulator saw, the output's CRC) for each recorded kernel.
template <class Check>
std::size_t for_each_recorded(const std::string& name, Check check) {
  KernelFile file("tests/data/hopper/" + name + ".cu", DeviceKind::emulator);
  std::vector<float> iota(elements);
  std::iota(iota.begin(), iota.end(), 0);

  const Json records = Json::parse(read_file("tests/data/hopper/" + name + ".json"))["kernels"];
  for (const auto& entry : records.items()) {
    SCOPED_TRACE(entry.key());
    const Json& record = entry.value();
    const Address out = file.buffer("out", std::vector<float>(elements));
    const auto shape = [&](const char* key) {
      return parse_shape(key, record[key].get<std::string>());
    };
    const Analysis analysis = file.launch(entry.key(), {shape("grid"), shape("block")},
                                          file.buffer("in", iota), out, 1000);
    check(entry.key(), record, analysis,
          crc32(file.read<unsigned char>(out, sizeof(float) * elements)));
  }
  return records.size();
}

TEST(Hopper, PatternsGiveTheSameOutputsAndCounters) {
  const auto check = [](const std::string& name, const Json& record, const Analysis& analysis,
                        const std::string& crc) {
    EXPECT_EQ(crc, record["out_crc32"].get<std::string>());
    EXPECT_THAT(analysis.seen.findings, testing::IsEmpty());
    int compared = 0;
    for (const auto& [counter, member] : all_counters) {
      if (!record["counters"].contains(counter)) continue;
      EXPECT_EQ(analysis.counters.*member, record["counters"][counter].get<Index>()) << counter;
      ++compared;
    }
    EXPECT_EQ(compared, 8);
    if (name.starts_with("branch_")) {
      EXPECT_NEAR(analysis.counters.active_lanes().value_or(0),
                  record["counters"]["active_threads_per_warp"].get<double>(), 1.5);
    }
  };
  EXPECT_EQ(for_each_recorded("patterns", check), 23);
}

TEST(Hopper, EveryFaultIsFoundAndNothingElseIsBlamed) {
  const auto check = [](const std::string&, const Json& record, const Analysis& analysis,
                        const std::string&) {
    std::vector<std::string> kinds;
    for (const Finding& finding : analysis.seen.findings) {
      kinds.emplace_back(name_of(finding.kind));
      EXPECT_GT(finding.line, 0);
    }
    if (record["finding"].is_null()) {
      EXPECT_THAT(kinds, testing::IsEmpty());
    } else {
      EXPECT_THAT(kinds, testing::ElementsAre(record["finding"].get<std::string>()));
    }
  };
  EXPECT_EQ(for_each_recorded("faults", check), 11);
}

TEST(Hopper, BanksAndSectorsCostTheSameAtEveryWidth) {
  KernelFile file("tests/data/hopper/banks.cu", DeviceKind::emulator);
  const std::map<int, std::string> types{
      {1, "char"}, {2, "short"}, {4, "int"}, {8, "int2"}, {16, "int4"}};
  const Address in = file.buffer("in", std::vector<char>(1 << 14));
  const Address out = file.buffer("out", std::vector<char>(1 << 14));

  int patterns = 0;
  for (const std::string& line : lines_of(read_file("tests/data/hopper/banks.txt"))) {
    if (line.starts_with('#')) continue;
    std::istringstream fields(line);
    std::array<Index, 5> recorded{};
    int width = 0;
    std::array<int, warp_size> indices{};
    for (Index& count : recorded) fields >> count;
    fields >> width;
    for (int& index : indices) fields >> index;

    const Counters c =
        file.launch("probe<" + types.at(width) + ">", {1, warp_size, 1 << 14}, indices, in, out)
            .counters;
    EXPECT_THAT(recorded,
                testing::ElementsAre(c.shared_load_wavefronts, c.shared_load_bank_conflicts,
                                     c.shared_store_wavefronts, c.shared_store_bank_conflicts,
                                     c.global_load_sectors))
        << line;
    ++patterns;
  }
  EXPECT_EQ(patterns, 119);
}

}  // namespace
}  // namespace gpulab::test

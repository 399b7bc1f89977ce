#include "emulator/memory.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "compiler/kernel_library.hpp"
#include "emulator/emulator.hpp"

namespace gpulab::emulator {
namespace {

class EmulatedMemory : public testing::Test {
 protected:
  Address unwritten(const std::string& name, Index count) {
    const Address buffer = memory.allocate(name, ptx::Space::global, count * 4, 4);
    memory.find(buffer)->poison();
    return buffer;
  }

  void write(Address to, const std::vector<int>& values) {
    memory.write(to, std::as_bytes(std::span(values)));
  }

  std::vector<int> read(Address from, std::size_t count) {
    std::vector<int> values(count);
    memory.read(from, std::as_writable_bytes(std::span(values)));
    return values;
  }

  // Doubles `count` numbers in place, and gives what was found.
  std::vector<std::string> twice(Address numbers, Index count) {
    const Kernel& kernel = library_.get("twice.cu", "twice");
    const auto pointer = std::as_bytes(std::span(&numbers, 1));
    emulator::Run run(machine_, gpu_model("h100"), Budget{10}, Analyses::on, std::nullopt);
    run.launch(machine_.load({kernel.program, &kernel.program->module}, kernel.function()),
               {1, count, 0, 1, 1}, {{pointer.begin(), pointer.end()}});
    std::vector<std::string> messages;
    for (const Finding& finding : run.finish().seen.findings) messages.push_back(finding.message);
    return messages;
  }

 private:
  Machine machine_;
  KernelLibrary library_{"sm_90",
                         {{"twice.cu", "__global__ void twice(int* a) { a[threadIdx.x] *= 2; }"}}};

 protected:
  GlobalMemory& memory = machine_.memory();
};

auto one_finding(const std::string& words) {
  return testing::ElementsAre(testing::HasSubstr(words));
}

TEST_F(EmulatedMemory, CopiesAtAnOffset) {
  const Address a = unwritten("a", 6);
  memory.fill(a, 24, std::byte{0});
  write(a + 4, {1, 2, 3});
  memory.copy(a + 8, a + 4, 12);
  EXPECT_THAT(read(a + 4, 5), testing::ElementsAre(1, 1, 2, 3, 0));
}

TEST_F(EmulatedMemory, TellsWhetherACopyFits) {
  const Address a = unwritten("a", 4);
  EXPECT_TRUE(memory.holds(a + 4, 12));
  EXPECT_TRUE(memory.holds(a + 16, 0));
  EXPECT_FALSE(memory.holds(a + 4, 13));
  EXPECT_FALSE(memory.holds(a - 1, 1));
  EXPECT_THROW(write(a + 12, {1, 2}), std::logic_error);
}

TEST_F(EmulatedMemory, KnowsWhichPartOfABufferWasWritten) {
  const Address a = unwritten("a", 8);
  write(a, {1, 2, 3});
  EXPECT_THAT(twice(a, 3), testing::IsEmpty());
  EXPECT_THAT(twice(a, 4), one_finding("a[3], which nothing has written"));
}

TEST_F(EmulatedMemory, CopiesUnwrittenBytesAsUnwritten) {
  const Address a = unwritten("a", 4);
  const Address b = memory.allocate("b", ptx::Space::global, 32, 4);
  write(a, {1, 2});
  memory.copy(b + 8, a, 16);
  EXPECT_THAT(twice(b, 4), testing::IsEmpty());
  EXPECT_THAT(twice(b, 8), one_finding("b[4], which nothing has written"));
}

TEST_F(EmulatedMemory, NeverGivesOutAnAddressTwice) {
  std::set<Address> given;
  for (int round = 0; round < 100; ++round) {
    const Address a = unwritten("a", 1);
    EXPECT_TRUE(given.insert(a).second);
    memory.release(a);
  }
  unwritten("b", 1);
  EXPECT_THAT(twice(*given.begin(), 1), testing::Contains(testing::HasSubstr("in no buffer")));
}

TEST_F(EmulatedMemory, LetsAKernelUseTheHostsOwnArrays) {
  std::vector<int> numbers(8);
  std::iota(numbers.begin(), numbers.end(), 0);
  const auto share = [&](const char* name, std::size_t first, std::size_t count) {
    const auto start = reinterpret_cast<Address>(&numbers[first]);
    memory.share(name, std::as_writable_bytes(std::span(numbers).subspan(first, count)), 4, start);
    return start;
  };
  const Address low = share("low", 1, 2);
  const Address high = share("high", 3, 3);
  EXPECT_THAT(twice(low, 5), testing::IsEmpty());
  EXPECT_THAT(numbers, testing::ElementsAre(0, 2, 4, 6, 8, 10, 6, 7));
  EXPECT_THAT(twice(high, 4), testing::Contains(testing::HasSubstr("but high has 3 elements")));
  EXPECT_EQ(numbers[6], 6);

  memory.release(low);
  memory.release(high);
  EXPECT_EQ(memory.find(high), nullptr);
}

}  // namespace
}  // namespace gpulab::emulator

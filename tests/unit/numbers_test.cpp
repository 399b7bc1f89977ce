#include "core/numbers.hpp"

#include <gtest/gtest.h>

#include "core/error.hpp"

namespace gpulab {
namespace {

TEST(Numbers, ReadEveryWayOfWritingASize) {
  EXPECT_EQ(parse_number("1000"), 1000);
  EXPECT_EQ(parse_number("1e6"), 1e6);
  EXPECT_EQ(parse_number("2^20"), 1 << 20);
  EXPECT_EQ(parse_number("64K"), 65536);
  EXPECT_EQ(parse_number("1.5m"), 3 << 19);
  EXPECT_EQ(parse_number("4G"), 0x1p32);
}

TEST(Numbers, RefuseWhatIsNotANumber) {
  for (const char* text :
       {"", "K", "ten", "1 000", "12abc", "nan", "inf", "2^", "2^3^4", "1e999"}) {
    EXPECT_FALSE(parse_number(text)) << text;
  }
}

TEST(Numbers, ReadShapes) {
  EXPECT_EQ(parse_shape("--block", "256"), Dim3(256));
  EXPECT_EQ(parse_shape("--block", "32X8"), Dim3(32, 8));
  EXPECT_EQ(parse_shape("--grid", "2x3x1K"), Dim3(2, 3, 1024));
  for (const char* text : {"0", "4x", "1x1x1x1", "2.5", "2^31"}) {
    EXPECT_THROW(parse_shape("--grid", text), UsageError) << text;
  }
}

TEST(Numbers, PrintThreeDigitsInAFittingUnit) {
  EXPECT_EQ(format_microseconds(6.049), "6.05 us");
  EXPECT_EQ(format_microseconds(999.7), "1.00 ms");
  EXPECT_EQ(format_microseconds(2.5e6), "2.50 s");
  EXPECT_EQ(format_bytes(1536), "1.50 KiB");
  EXPECT_EQ(format_size(1 << 28), "2^28");
  EXPECT_EQ(format_size((1 << 28) + 1), "268435457");
}

}  // namespace
}  // namespace gpulab

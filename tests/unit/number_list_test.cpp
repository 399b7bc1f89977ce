#include "user_data/number_list.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"

namespace gpulab {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

TEST(NumberList, ReadsNumbersAsPeopleTypeOrSaveThem) {
  for (const char* text :
       {"7,-3,9.5", "7, -3, 9.5", "7 -3\t9.5", "7\n-3\n9.5\n", "7\r\n-3\r\n\r\n9.5\r\n",
        "7\r-3\r9.5", "\uFEFF7\n-3\n9.5", "\uFEFFvalue\r\n7\r\n-3\r\n9.5", "a,b,c\n7,-3,9.5",
        "Run 2\n\nheight (m)\n7\n-3\n9.5", "[7, -3, 9.5]", R"("7";"-3";"9.5")", "7,\n-3,\n9.5,",
        "+7,\u22123,95e-1", "7\n# a remark\n-3\n,,\n9.5", "7,-3\n9.5"}) {
    EXPECT_THAT(parse_number_list(text, "f").values, ElementsAre(7, -3, 9.5)) << text;
  }
  EXPECT_THAT(parse_number_list("7,3", "f").values, ElementsAre(7, 3));
  EXPECT_THAT(parse_number_list("1,2,3\n4,5", "f").values, ElementsAre(1, 2, 3, 4, 5));
  EXPECT_THAT(parse_number_list("100,200,300", "f").values, ElementsAre(100, 200, 300));
}

TEST(NumberList, NamesTheCauseRatherThanGuess) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"1,5\n2,25", "f, line 1: '1,5' could be one number, with a decimal comma"},
      {"1,5;2,25", "decimal comma"},
      {"3 1,5", "decimal comma"},
      {R"("1,5","2,5")", "decimal comma"},
      {"1.234,5\n7", "decimal comma"},
      {"1,234.5\n7", "between thousands"},
      {"1,000,000", "between thousands"},
      {"id,value\n1,7.5\n2,3.5", "is a table with the columns 'id,value'"},
      {"7\nabc\n9", "f, line 2: 'abc' is not a number"},
      {"value\n#DIV/0!\n3", "f, line 2: '#DIV/0!' is not a number"},
      {"7x\n3", "f, line 1: '7x' is not a number"},
      {"x,3", "f: 'x' is not a number"},
      {"nan\n3", "'nan' is not a number that a float can hold"},
      {"1e39", "'1e39' is not a number that a float can hold"},
      {"value\n\n", "'value' is not a number"},
      {" \n", "f holds no numbers"},
      {"\xFF\xFE"
       "7\0"s,
       "is not UTF-8"}};
  for (const auto& [text, cause] : cases) {
    const auto parse = [&input = text] { parse_number_list(input, "f"); };
    EXPECT_THAT(parse, testing::ThrowsMessage<Error>(testing::HasSubstr(cause))) << text;
  }
}

TEST(NumberList, SaysWhenItMayHaveBeenMeantOtherwise) {
  const auto caution = [](std::string_view text) { return parse_number_list(text, "f").caution; };
  EXPECT_THAT(caution("1 2\n3 4\n5 6\n"), testing::HasSubstr("3 rows of up to 2 numbers"));
  EXPECT_THAT(caution("1;7.5\r\n2;3.5\r\n"), testing::HasSubstr("2 rows of up to 2 numbers"));
  EXPECT_THAT(caution("1 300\n40\n"), testing::HasSubstr("line 1: '1 300' was read as 2 numbers"));
  EXPECT_THAT(caution("40; -12 345 678.5"), testing::HasSubstr("write -12345678.5"));
  for (const char* plain :
       {"1\n300\n40\n", "100 200 300", "value\n1, 300, 40\n", "1 30; 1000 200"}) {
    EXPECT_EQ(caution(plain), "") << plain;
  }
}

}  // namespace
}  // namespace gpulab

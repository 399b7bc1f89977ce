#include "user_data/matrix_market.hpp"

#include "support/folder.hpp"

namespace gpulab::test {
namespace {

class MatrixMarket : public InFolder {
 protected:
  std::string entries_of(const std::string& text) const {
    put("m.mtx", text);
    std::string all;
    for (const auto& [row, column, value] : read_matrix_market(at("m.mtx")).entries)
      all += fmt::format("{}{}={} ", row, column, value);
    return all;
  }

  const std::string banner = "%%MatrixMarket matrix coordinate ";
};

TEST_F(MatrixMarket, IsReadAsPeopleDownloadIt) {
  EXPECT_EQ(
      entries_of(banner + "real general\r\n% A remark.\r\n\r\n2 3 2\r\n 2\t3  -1.5E+00\r\n1 1 +.5"),
      "00=0.5 12=-1.5 ");
  EXPECT_EQ(entries_of(banner + "Pattern Symmetric\n2 2 2\n1 1\n2 1\n"), "00=1 01=1 10=1 ");
  EXPECT_EQ(entries_of(banner + "integer skew-symmetric\n3 3 1\n3 1 7\n"), "02=-7 20=7 ");
  EXPECT_EQ(run("run spmv --input m.mtx --device emu --json r.json").code, 0);
  const Json rows = json("r.json")["results"];
  for (const Json& row : rows)
    EXPECT_EQ(row["status"], row["variant"] == "cusparse" ? "skipped" : "pass") << row["reason"];
}

TEST_F(MatrixMarket, GetsAnErrorWithItsLine) {
  for (const auto& [text, message] :
       {std::pair{"complex general\n1 1 1\n1 1 2 3\n", "m.mtx:1: its numbers are 'complex'"},
        {"real general\n2 2 2\n1 1 1\n", "m.mtx:3: the file ends after 1 of its 2"},
        {"real general\n2 2 1\n3 1 1\n", "m.mtx:3: the row is 3"},
        {"real general\n2 2 1\n1 1 1,5\n", "m.mtx:3: the value is '1,5'"},
        {"real general\n2 2 1\n1 1 1\n2 2 1\n", "m.mtx:4: there are more than"},
        {"real symmetric\n2 3 1\n1 1 1\n", "m.mtx:2: a symmetric matrix must be square"}}) {
    put("m.mtx", banner + text);
    const CommandRun outcome = run("run spmv --input m.mtx --device emu");
    EXPECT_EQ(outcome.code, 2);
    EXPECT_THAT(outcome.err, Says(message));
  }
}

}  // namespace
}  // namespace gpulab::test

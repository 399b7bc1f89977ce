// The labs that take a user's numbers and pictures.
#include <stb/stb_image_write.h>

#include "json/json.hpp"
#include "os/files.hpp"
#include "support/bench.hpp"
#include "support/cli.hpp"
#include "support/schema.hpp"
#include "user_data/image.hpp"

namespace gpulab::test {
namespace {

using testing::ContainsRegex;

class OwnData : public DeviceTest {
 protected:
  static CommandRun run_lab(const std::string& arguments) {
    return run("run " + arguments + device_flag());
  }

  std::string file(const std::string& name, std::string_view content) const {
    write_file(folder_.path() / name, content);
    return folder_.path() / name;
  }

  static void expect_refusal(const std::string& arguments, const std::string& cause) {
    const CommandRun outcome = run_lab(arguments);
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
  }

  // Each channel is flat, so that a blur leaves it as it is.
  static Image orange() {
    Image image{40, 24, 3};
    for (const int level : {250, 120, 10})
      image.samples.insert(image.samples.end(), 40 * 24, level);
    return image;
  }

  TemporaryFolder folder_;
};

TEST_P(OwnData, TypedNumbersAreDrawnLevelByLevel) {
  const CommandRun outcome = run_lab("map-reduce --values -7,3,9,4,2 --steps");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("  squares  49 9 81 16 4\n"
                                     "  step 1    9   16    4\n"
                                     "  step 2    9         4\n"
                                     "  step 3    4\n"));
}

TEST_P(OwnData, SavedNumbersGiveTheirExtremesAsMetrics) {
  const std::string csv = file("my data.csv", "\uFEFFheight\r\n-7\r\n\r\n0.5\r\n");
  const CommandRun outcome = run_lab(fmt::format("map-reduce --input '{}' --steps --json", csv));
  EXPECT_TRUE(matches_schema(outcome.out));
  const Json fused = Json::parse(outcome.out)["results"][2];
  EXPECT_FALSE(fused["params"].contains("n"));
  EXPECT_EQ(fused["metrics"][0]["value"], 0.25);
  EXPECT_EQ(fused["metrics"][1]["value"], 49);
  EXPECT_THAT(run_lab(fmt::format("map-reduce --input '{}' --csv -", csv)).out,
              ContainsRegex(",min,max,steps\r\n.*,0.25,49,1\r\n"));
}

TEST_P(OwnData, APictureIsFilteredInColourAndSaved) {
  const std::string in = folder_.path() / "in.png";
  const std::string out = folder_.path() / "out.png";
  write_png(in, orange());
  EXPECT_EQ(run_lab(fmt::format("convolution --input {} --output {}", in, out)).code, 0);
  EXPECT_EQ(read_image(out, Colour::keep).samples, orange().samples);
  EXPECT_EQ(run_lab(fmt::format("convolution --input {} --output {} --filter edges", in, out)).code,
            0);
  EXPECT_THAT(read_image(out, Colour::keep).samples, testing::Each(0));
}

TEST_P(OwnData, APicturesGreyLevelsAreCounted) {
  const std::string pgm =
      file("a.pgm", "P5\n# saved by an editor\n3 2\n255\n\x07\x07\x07\x09\xff\x07");
  const Json results = Json::parse(run_lab("histogram --json --input " + pgm).out)["results"];
  const Json bins = results[0]["figures"][0]["rows"][0]["values"];
  EXPECT_EQ(bins[7], 4);
  EXPECT_EQ(bins[9], 1);
  EXPECT_EQ(bins[255], 1);
}

TEST_P(OwnData, APicturesOwnMaximumIsWhite) {
  const std::string pgm = file("a.pgm", "P5\n# 16 greys\n3 1\n15\n\x0f\x05\x0f");
  const Json results = Json::parse(run_lab("histogram --json --input " + pgm).out)["results"];
  const Json bins = results[0]["figures"][0]["rows"][0]["values"];
  EXPECT_EQ(bins[85], 1);
  EXPECT_EQ(bins[255], 2);
}

TEST_P(OwnData, ADamagedOrOversizedPictureIsRefused) {
  const std::string png = folder_.path() / "whole.png";
  const std::string jpeg = folder_.path() / "whole.jpg";
  write_png(png, orange());
  stbi_write_jpg(jpeg.c_str(), 40, 24, 3, orange().samples.data(), 90);
  for (const std::string& whole :
       {png, jpeg, file("whole.pgm", "P5 8 8 255\n" + std::string(64, 'x'))}) {
    EXPECT_EQ(run_lab("histogram --variant private --input " + whole).code, 0) << whole;
    const std::string content = read_file(whole);
    for (const std::size_t lost : {1, 20}) {
      expect_refusal("histogram --input " + file("cut", content.substr(0, content.size() - lost)),
                     "cut short");
    }
  }
  expect_refusal("histogram --input " + file("big.pgm", "P5 30000 30000 255\nx"), "30000 x 30000");
  expect_refusal("convolution --input " + file("text.png", "hello"), "is not a PNG, JPEG or");
  expect_refusal("convolution --input absent.png", "cannot read absent.png");
}

TEST_P(OwnData, NothingIsOverwrittenOrSilentlyIgnored) {
  const std::string csv = file("data.csv", "1\n2\n");
  const std::string png = file("a.png", "");
  expect_refusal(fmt::format("map-reduce --input {0} --csv {0}", csv), "is an input");
  expect_refusal(fmt::format("convolution --input {0} --output {0}", png), "is an input");
  expect_refusal("convolution --output " + csv, "must end in .png");
  expect_refusal("convolution --radius 1,2 --output " + png, "holds one picture");
  expect_refusal("map-reduce --values 1,2 --n 5", "cannot go with --n");
  expect_refusal("map-reduce --steps --variant fused", "needs the variant levels");
  expect_refusal("map-reduce --values 1e30", "overflows");
  expect_refusal("map-reduce --input " + file("german.txt", "1,5\n2,5\n"), "decimal comma");
  EXPECT_EQ(read_file(csv), "1\n2\n");
}

INSTANTIATE_TEST_SUITE_P(, OwnData, each_device(), device_name);

}  // namespace
}  // namespace gpulab::test

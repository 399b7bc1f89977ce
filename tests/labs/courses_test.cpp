// A course is a value: a process may hold any number, and none need be the built-in one.
#include <gmock/gmock.h>
#include "core/text.hpp"
#include "course/formats/course_files.hpp"
#include "support/bench.hpp"

namespace gpulab::test {
namespace {

// One lab, whose kernel leaves `value` in each element.
Course course_of(const std::string& lab, const std::string& value) {
  constexpr std::string_view catalogue = R"({"common_params": {}, "labs": [{
      "id": "LAB", "title": "A lab", "summary": "", "topics": [],
      "params": [{"name": "n", "type": "integer", "help": "", "min": 1, "max": 99, "default": 5}],
      "variants": [{"id": "only", "summary": "", "source": "fill.cu"}]}]})";
  return load_course({{"labs.json", replace_all(std::string(catalogue), "LAB", lab)},
                      {"exercises/exercises.json", R"({"exercises": {}})"},
                      {"quiz/questions.json", "[]"},
                      {"lessons/" + lab + ".md", "# A lab"},
                      {"src/kernels/fill.cu",
                       "constexpr int block = 3, none = 0, below = -70000;\n"
                       "__global__ void fill(int* out, int n) {\n"
                       "  const int i = blockIdx.x * block + threadIdx.x;\n"
                       "  if (i < n) out[i] = " +
                           value + ";\n}"}});
}

Driver expecting(int value) {
  return [=](Lab& lab) {
    const Index n = lab.integer("n");
    const auto out = lab.output<int>("out", n, [=](Index) { return value; });
    lab.variant("only", [=](Variant& v) {
      const Index block = v.constant("block");
      v.launch(v.kernel("fill"), ceil_div(n, block), block, out, n);
    });
  };
}

TEST(Courses, RunSideBySideInOneProcess) {
  Bench first(open(DeviceKind::emulator), course_of("ones", "1"), {{"ones", expecting(1)}});
  Bench second(open(DeviceKind::emulator), course_of("twos", "2"), {{"twos", expecting(2)}});
  for (const char* size : {"n=5", "n=7"}) {
    EXPECT_EQ(first.run("ones", size).at(0).status(), Status::pass);
    EXPECT_EQ(second.run("twos", size).at(0).status(), Status::pass);
  }
  EXPECT_THROW(first.run("twos", ""), UsageError);
  EXPECT_THROW(second.run("reduction", ""), UsageError);
}

TEST(Courses, FailALabWhoseKernelDoesNotCompile) {
  Bench bench(open(DeviceKind::emulator), course_of("broken", "oops"), {{"broken", expecting(1)}});
  const Result result = bench.run("broken", "").at(0);
  ASSERT_TRUE(std::holds_alternative<Failed>(result.outcome));
  EXPECT_EQ(std::get<Failed>(result.outcome).cause, FailCause::does_not_compile);
  EXPECT_THAT(result.reason(), testing::HasSubstr("\"oops\" is undefined"));
}

TEST(Courses, TellTheConstantsOfTheirKernels) {
  KernelLibrary library("sm_75", course_of("ones", "1").kernel_files);
  EXPECT_THAT(library.evaluate("fill.cu", {"below", "block * (1ll << 40)", "none"}),
              testing::ElementsAre(-70000, Index{3} << 40, 0));
  EXPECT_THROW(library.evaluate("fill.cu", {"absent"}), CompileError);
}

}  // namespace
}  // namespace gpulab::test

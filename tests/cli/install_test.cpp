#include "support/folder.hpp"

namespace gpulab::test {
namespace {

class Install : public InFolder {
 protected:
  const std::string build_ = shell_line({executable().parent_path()});
};

TEST_F(Install, WorksFromAnyFolderWithItsManualAndCompletions) {
  const CommandRun outcome =
      shell("set -e; cmake --install " + build_ + R"( --component gpulab --prefix 'a prefix'
    mkdir 'my work'; cd 'my work'; PATH=$HOME/'a prefix/bin':$PATH
    gpulab run reduction --block 256 --n 999 --json r.json
    gpulab report r.json
    gpulab start scan
    gpulab check scan.cu || test $? = 1
    bash -c '. "$HOME/a prefix/share/bash-completion/completions/gpulab"
      COMP_WORDS=(gpulab run particles --layout s) COMP_CWORD=4; _gpulab; echo "offers ${COMPREPLY[*]}."')");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::AllOf(Says("Wrote report.html"), Says("nothing written"),
                                          Says("offers soa.")));
  EXPECT_THAT(read_file(at("a prefix/share/man/man1/gpulab.1")),
              testing::AllOf(HasSubstr(".SS \\&grade"), HasSubstr("\\-\\-layout")));
}

TEST_F(Install, PacksADebAndATarball) {
  if (shell("command -v dpkg-shlibdeps").code != 0) GTEST_SKIP() << "needs Debian's tools";
  const CommandRun outcome =
      shell("set -e; cpack --config " + build_ + R"(/CPackConfig.cmake -B . >&2
    dpkg-deb -x gpulab_*.deb deb; deb/usr/bin/gpulab --version
    tar xf gpulab-*.tar.gz; gpulab-*/bin/gpulab list; find deb gpulab-*/ -name 'nv*')");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              testing::AllOf(Says("gpulab 0."), Says("vector-add"), Not(Says("lib/gpulab/cuda"))));
}

TEST_F(Install, DoctorNamesWhatAToolkitLacks) {
  put("cuda/include/cuda_fp4.h", "");
  put("cuda/lib/libnvrtc.so", "");
  const CommandRun outcome =
      shell("mkdir cuda/bin; cp /bin/true cuda/bin/nvcc; CUDA_HOME=$PWD/cuda gpulab doctor");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.out, testing::AllOf(Says("missing NVRTC"), Says("set CUDA_HOME")));
}

TEST_F(Install, WithoutGccTheMachineIsBlamedAndNoStudent) {
  ASSERT_EQ(shell("mkdir bin class; gpulab start scan; cp scan.cu class/one.cu").code, 0);
  put("marks.csv", "earlier marks");
  const std::string without_gcc =
      "PATH=$PWD/bin XDG_CACHE_HOME=$PWD/cache " + shell_line({executable()});
  for (const char* command :
       {" doctor", " check scan.cu", " grade class --csv marks.csv", " exec scan.cu"}) {
    const CommandRun outcome = shell(without_gcc + command);
    EXPECT_EQ(outcome.code, 3) << command;
    EXPECT_THAT(outcome.out + outcome.err, Says("apt-get install g++")) << command;
  }
  EXPECT_EQ(read_file(at("marks.csv")), "earlier marks");
  EXPECT_THAT(shell(without_gcc + " asm reduction --variant shuffle --amd").err,
              Says("apt-get install clang"));
}

TEST_F(Install, TheSelfTestChecksEachLabAndKeepsEarlierFiles) {
  put("course.json", R"({"labs": ["instruction-sets"]})");
  put("gpulab-self-test.json", "earlier");
  const CommandRun outcome = run("doctor --self-test --device emu --labs course.json");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, Says("ok instruction-sets 26 passed, 0 failed"));
  EXPECT_EQ(json("gpulab-self-test-2.json")["results"].size(), 26);
  EXPECT_EQ(read_file(at("gpulab-self-test.json")), "earlier");
}

}  // namespace
}  // namespace gpulab::test

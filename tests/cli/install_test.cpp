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

}  // namespace
}  // namespace gpulab::test

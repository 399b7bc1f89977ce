#include "compiler/device_link.hpp"

#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "core/files.hpp"
#include "core/process.hpp"

namespace gpulab {

std::string link_device_runtime(std::string_view cubin, const std::string& arch) {
  const TemporaryFolder folder;
  write_file(folder.path() / "in.cubin", cubin);
  const auto linker = toolkit::program("nvlink");
  const auto root = linker.parent_path().parent_path();
  const ToolRun link = run_tool({linker, "--arch=" + arch, "-L", root / "lib64", "-L", root / "lib",
                                 "-lcudadevrt", "in.cubin", "-o", "out.cubin"},
                                folder.path());
  if (!link.succeeded) throw MachineError("nvlink cannot link the device runtime\n{}", link.output);
  return read_file(folder.path() / "out.cubin");
}

}  // namespace gpulab

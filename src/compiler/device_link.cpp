#include "compiler/device_link.hpp"

#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "os/files.hpp"
#include "os/process.hpp"

namespace gpulab {

std::string link_device_runtime(std::string_view cubin, const std::string& arch) {
  const TemporaryFolder folder;
  write_file(folder.path() / "in.cubin", cubin);
  const auto runtime = toolkit::find_library("libcudadevrt.a");
  if (!runtime) throw MachineError("libcudadevrt.a was not found; {}", toolkit::how_to_install);
  const ToolRun link = run_tool(
      {toolkit::program("nvlink"), "--arch=" + arch, "in.cubin", *runtime, "-o", "out.cubin"},
      folder.path());
  if (!link.succeeded) throw MachineError("nvlink cannot link the device runtime\n{}", link.output);
  return read_file(folder.path() / "out.cubin");
}

}  // namespace gpulab

#include "runner/recipe/reference.hpp"

#include <dlfcn.h>
#include <sys/mman.h>

#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/disk_cache.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/user_folders.hpp"

namespace gpulab {
namespace {

// The bytes of a shared library.
std::string compile_reference(const Recipe& recipe) {
  Files files = recipe.reference_files;
  files["gpulab_call.hpp"] = text_of(embedded_files(), "src/runner/recipe/reference_call.hpp");
  files["gpulab_entry.cpp"] =
      "#include \"gpulab_call.hpp\"\n#include \"reference.cpp\""
      R"(
extern "C" void gpulab_reference(const gpulab::ReferenceArgument* arguments) {
  gpulab::call_with(reference, arguments);
})";
  DiskCache::Parts key;
  for (const auto& [name, text] : files) key.insert(key.end(), {name, text});
  const DiskCache cache(cache_folder() / "references");
  if (const auto kept = cache.find(key)) return kept->at(0);

  const TemporaryFolder folder;
  for (const auto& [name, text] : files) write_file(folder.path() / name, text);
  const ToolRun run = run_tool({"g++", "-std=c++20", "-O2", "-ffp-contract=off", "-shared", "-fPIC",
                                "-Wl,--no-undefined", "gpulab_entry.cpp", "-o", "reference.so"},
                               folder.path());
  if (!run.succeeded) {
    toolkit::require_working_nvcc();
    constexpr std::size_t most_shown = 3000;
    const std::string log =
        replace_all(run.output, "In file included from gpulab_entry.cpp:2:\n", "");
    throw LabError("{}/{} does not compile\n{}", recipe.folder, reference_file,
                   trim(log).substr(0, most_shown));
  }
  std::string library = read_file(folder.path() / "reference.so");
  cache.store(key, {library});
  return library;
}

}  // namespace

ReferenceFunction reference_of(const Recipe& recipe) {
  if (recipe.is_built_in) return built_in_references().at(recipe.folder);

  // Each file stays open, since dlopen knows a library by its path.
  static std::map<Files, std::pair<Descriptor, ReferenceFunction>> loaded;
  if (!loaded.contains(recipe.reference_files)) {
    Descriptor file(memfd_create("gpulab-reference", MFD_CLOEXEC));
    file.write_all(compile_reference(recipe));
    void* const library = dlopen(fmt::format("/proc/self/fd/{}", file.number()).c_str(), RTLD_NOW);
    if (library == nullptr) throw MachineError("cannot load {}: {}", reference_file, dlerror());
    loaded[recipe.reference_files] = {
        std::move(file), reinterpret_cast<ReferenceFunction>(dlsym(library, "gpulab_reference"))};
  }
  return loaded.at(recipe.reference_files).second;
}

}  // namespace gpulab

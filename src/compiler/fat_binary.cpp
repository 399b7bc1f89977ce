#include "compiler/fat_binary.hpp"

#include <dlfcn.h>
#include <cstring>

#include "compiler/signature.hpp"
#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/disk_cache.hpp"
#include "os/files.hpp"
#include "os/user_folders.hpp"
#include "ptx/linker.hpp"
#include "ptx/parser.hpp"

namespace gpulab {
namespace {

struct FatHeader {
  std::uint32_t magic;
  std::uint16_t version, bytes;
  std::uint64_t content_bytes;
};

struct FatEntry {
  static constexpr std::uint16_t ptx_kind = 1;

  std::uint16_t kind, version;
  std::uint32_t bytes;
  std::uint64_t content_bytes;
  std::uint32_t packed_bytes, options, ptx_version, capability, name_offset, name_bytes;
  std::uint64_t flags, reserved, unpacked_bytes;  // The last is zero unless it is compressed.
};

template <class T>
T read_as(std::string_view bytes) {
  T value{};
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

std::string decompressed(std::string_view packed, std::size_t size) {
  static void* const zstd = dlopen("libzstd.so.1", RTLD_NOW);
  using Decompress = std::size_t (*)(void*, std::size_t, const void*, std::size_t);
  std::string text(size, '\0');
  if (zstd == nullptr || reinterpret_cast<Decompress>(dlsym(zstd, "ZSTD_decompress"))(
                             text.data(), size, packed.data(), packed.size()) != size) {
    throw MachineError(
        "the program's kernels cannot be unpacked; build it with `nvcc --no-compress`");
  }
  return text;
}

std::string ptxas_log(const std::string& ptx, const std::string& arch) {
  const DiskCache cache(cache_folder() / "kernels");
  const DiskCache::Parts key{stamp_of(toolkit::program("ptxas")), arch, ptx};
  if (const auto kept = cache.find(key)) return kept->at(0);

  const TemporaryFolder folder;
  write_file(folder.path() / "in.ptx", ptx);
  std::vector<std::string> command{toolkit::program("ptxas"), "--verbose", "--gpu-name=" + arch,
                                   "in.ptx"};
  ToolRun run = run_tool(command, folder.path());
  if (!run.succeeded) {
    command.emplace_back("--compile-only");  // It may call into another module.
    run = run_tool(command, folder.path());
  }
  if (!run.succeeded)
    throw CompileError("the program's kernels do not assemble for {}\n{}", arch, trim(run.output));
  cache.store(key, {run.output});
  return run.output;
}

}  // namespace

std::size_t fat_binary_size(std::string_view header) {
  const auto fields = read_as<FatHeader>(header);
  return fields.bytes + fields.content_bytes;
}

std::optional<std::string> ptx_in(std::string_view fat_binary, int capability) {
  std::string_view best;
  for (std::size_t at = read_as<FatHeader>(fat_binary).bytes;
       at + sizeof(FatEntry) <= fat_binary.size();) {
    const auto entry = read_as<FatEntry>(fat_binary.substr(at));
    if (entry.kind == FatEntry::ptx_kind && static_cast<int>(entry.capability) <= capability &&
        entry.capability > read_as<FatEntry>(best).capability) {
      best = fat_binary.substr(at);
    }
    at += std::max(sizeof entry, entry.bytes + entry.content_bytes);
  }
  if (best.empty()) return std::nullopt;
  const auto entry = read_as<FatEntry>(best);
  const std::string_view content = best.substr(entry.bytes, entry.content_bytes);
  const std::string text =
      entry.unpacked_bytes == 0
          ? std::string(content)
          : decompressed(content.substr(0, entry.packed_bytes), entry.unpacked_bytes);
  return text.substr(0, text.find('\0'));
}

std::shared_ptr<const Program> program_of(const std::vector<std::string>& modules,
                                          const std::string& arch, SourceMap& sources) {
  std::vector<ptx::Module> parsed;
  std::string log;
  for (const std::string& text : modules) {
    parsed.push_back(ptx::parse(text));
    log += ptxas_log(text, arch);
  }
  Program program{
      .arch = arch, .module = ptx::link(std::move(parsed)), .warnings = sources.program().log()};
  std::string definitions;
  for (const auto& [id, path] : program.module.files) {
    const std::string name = sources.name_of(path);
    if (name.empty()) continue;
    // Each build has a folder of its own.
    const std::size_t in_build = path.rfind(build_folder_name);
    program.shown_names[in_build == std::string::npos ? path : path.substr(in_build)] = name;
    program.sources[name] = sources.sources().at(name);
    definitions +=
        replace_all(program.sources[name].text(), "__global__", "__attribute__((global))");
  }
  for (const ptx::Function& function : program.module.functions) {
    if (function.is_kernel)
      program.declarations[function.name] = find_declarations(function, definitions);
  }
  offer_unoptimised(program, [&whole = sources.program()] { return whole.unoptimised_ptx(); });
  return finish_program(std::move(program), log);
}

}  // namespace gpulab

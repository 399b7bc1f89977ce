#include "compiler/user_file.hpp"

#include <algorithm>

#include "compiler/signature.hpp"
#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/disk_cache.hpp"
#include "os/files.hpp"
#include "os/process.hpp"
#include "os/user_folders.hpp"
#include "ptx/parser.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

// nvcc hands file names to a shell. So it is given a copy in a private folder, beside a link to
// the user's folder for their own headers, and never sees a name that the user chose.
constexpr std::string_view copy_name = "gpulab_source.cu";
constexpr std::string_view preprocessed_name = "gpulab_source.cpp1.ii";
constexpr std::string_view link_name = "gpulab_folder/";
constexpr std::string_view instance_name = "--kernel";

// Those may change unseen. The preprocessor names each header in a line such as `# 1 "a.h" 1`.
bool has_own_headers(const std::string& preprocessed) {
  const std::string toolkit = toolkit::program("nvcc").parent_path().parent_path();
  return std::ranges::any_of(lines_of(preprocessed), [&](const std::string& line) {
    return line.starts_with("# 1 \"") && line.ends_with("\" 1") &&
           !line.starts_with("# 1 \"" + toolkit);
  });
}

class Build {
 public:
  Build(const fs::path& file, std::string arch, std::optional<Sandbox> sandbox = std::nullopt)
      : file_(file),
        text_(read_source(file)),
        arch_(std::move(arch)),
        sandbox_(std::move(sandbox)) {
    fs::create_directory_symlink(fs::absolute(file).parent_path(),
                                 (folder_.path() / link_name).parent_path());
  }

  // `appendix` is compiled as if it ended the file.
  std::shared_ptr<const Program> compile(std::string_view appendix) const {
    const std::string source = fmt::format("{}\n\n{}", text_, appendix);
    const DiskCache::Parts outputs = outputs_for(source);
    const std::string& preprocessed = outputs.at(0);
    const std::string& log = outputs.at(1);
    Program program{.arch = arch_,
                    .main_file = file_,
                    .is_on_disk = true,
                    .module = ptx::parse(outputs.at(2)),
                    .cubin = outputs.at(3),
                    .warnings = shown_log(outputs.at(4))};
    program.sources[file_] = text_;
    for (const ptx::Function& function : program.module.functions) {
      if (function.is_kernel)
        program.declarations[function.name] = find_declarations(function, preprocessed);
    }
    for (const auto& [id, path] : program.module.files) {
      const auto own = std::min(path.find(copy_name), path.find(link_name));
      if (own == std::string::npos) continue;
      const std::string shown = with_users_names(path.substr(own));
      // A #line may name any file.
      if (sandbox_ && shown != file_ && !sandbox_->shows(shown)) continue;
      program.shown_names[path.substr(own)] = shown;
      if (!program.sources.contains(shown)) program.sources[shown] = read_file(shown);
    }
    offer_unoptimised(program, [file = file_, arch = arch_, sandbox = sandbox_, source] {
      return std::vector{Build(file, arch, sandbox).unoptimised(source)};
    });
    return finish_program(std::move(program), log);
  }

 private:
  std::string unoptimised(const std::string& source) const {
    const DiskCache cache(cache_folder() / "kernels");
    const DiskCache::Parts key{stamp_of(toolkit::program("nvcc")), arch_, "unoptimised", source};
    if (const auto kept = cache.find(key)) return kept->at(0);
    run_nvcc(source, "-Xcicc=-O0");
    std::string text = read_file(folder_.path() / "out.ptx");
    if (!has_own_headers(read_file(folder_.path() / preprocessed_name))) cache.store(key, {text});
    return text;
  }

  // Gives its warnings.
  std::string run_nvcc(const std::string& source, const std::string& optimisation) const {
    write_file(folder_.path() / copy_name, source);
    return run({toolkit::program("nvcc"), "--ptx", "--keep", "--std=c++20", "--generate-line-info",
                optimisation, "--gpu-architecture=" + replace_all(arch_, "sm_", "compute_"),
                fmt::format("-I{}", link_name), "-o", "out.ptx", std::string(copy_name)});
  }

  // The preprocessed source, the log of ptxas, the PTX, the cubin and the warnings.
  DiskCache::Parts outputs_for(const std::string& source) const {
    const DiskCache cache(cache_folder() / "kernels");
    const DiskCache::Parts key{stamp_of(toolkit::program("nvcc")), arch_, "with warnings", source};
    if (auto kept = cache.find(key)) return std::move(*kept);

    const std::string warnings = run_nvcc(source, "--dopt=on");
    const std::string log = run({toolkit::program("ptxas"), "--verbose", "--generate-line-info",
                                 "--gpu-name=" + arch_, "-o", "out.cubin", "out.ptx"});
    DiskCache::Parts outputs{read_file(folder_.path() / preprocessed_name), log,
                             read_file(folder_.path() / "out.ptx"),
                             read_file(folder_.path() / "out.cubin"), warnings};
    if (!has_own_headers(outputs[0])) cache.store(key, outputs);
    return outputs;
  }

  std::string with_users_names(std::string_view text) const {
    const std::string folder = file_.has_parent_path() ? file_.parent_path() / "" : "";
    return replace_all(replace_all(text, link_name, folder), copy_name, file_.string());
  }

  std::string shown_log(std::string_view log) const {
    constexpr std::size_t most_shown = 6000;
    return with_users_names(trim(log).substr(0, most_shown));
  }

  std::string run(const std::vector<std::string>& command) const {
    const ToolRun tool = run_tool(command, folder_.path(), toolkit::added_to(sandbox_));
    if (tool.succeeded) return tool.output;

    // A full disk must not cost a student their mark.
    if (fs::space(folder_.path()).available < (16 << 20)) {
      throw MachineError("the compiler ran out of disk in {}; free some, or set TMPDIR",
                         folder_.path().string());
    }
    toolkit::require_working_nvcc();
    throw CompileError("{} does not compile\n{}", file_.string(), shown_log(tool.output));
  }

  fs::path file_;
  std::string text_;
  std::string arch_;
  std::optional<Sandbox> sandbox_;
  TemporaryFolder folder_;
};

std::vector<Kernel> kernels_of(const std::shared_ptr<const Program>& program) {
  std::vector<Kernel> kernels;
  for (const ptx::Function& function : program->module.functions) {
    if (function.is_kernel && function.has_body) {
      kernels.push_back({program, source_name(function), function.name});
    }
  }
  return kernels;
}

std::vector<Kernel> called(std::vector<Kernel> kernels, std::string_view name) {
  std::erase_if(kernels,
                [&](const Kernel& kernel) { return !answers_to(kernel.function(), name); });
  return kernels;
}

// Taking a template's address makes the compiler instantiate it. Its arguments may be spelled in
// ways that a symbol does not keep, so the new kernel is known by a pointer that is set to it.
Kernel instantiate(const Build& build, const std::string& name) {
  constexpr std::string_view pointer = "gpulab_chosen_kernel";
  std::shared_ptr<const Program> program;
  try {
    program = build.compile(fmt::format("#line 1 \"{}\"\n__device__ void* {} = (void*)&{};\n",
                                        instance_name, pointer, name));
  } catch (const CompileError& error) {
    throw UsageError("--kernel {} names no instance of a template: {}", name, error.what());
  }
  const auto& variables = program->module.variables;
  const auto chosen = std::ranges::find(variables, pointer, &ptx::Variable::name);
  for (const Kernel& kernel : kernels_of(program)) {
    if (chosen != variables.end() && kernel.symbol == chosen->initialiser.at(0).name) return kernel;
  }
  throw UsageError("--kernel {} is not a __global__ function", name);
}

}  // namespace

std::vector<Kernel> compile_all_kernels(const fs::path& file, const std::string& arch,
                                        const std::optional<Sandbox>& sandbox) {
  return kernels_of(Build(file, arch, sandbox).compile(""));
}

std::vector<Kernel> compile_user_file(const fs::path& file, const std::string& arch,
                                      const std::string& name) {
  const Build build(file, arch);
  auto kernels = kernels_of(build.compile(""));
  if (!name.empty()) {
    if (auto found = called(kernels, name); !found.empty()) return found;
    if (name.ends_with('>')) return {instantiate(build, name)};
  }
  if (kernels.empty()) {
    throw UsageError(
        "{} has no __global__ function; name a template with its arguments, as in --kernel "
        "'reduce<256>'",
        file.string());
  }
  if (name.empty()) return kernels;

  std::vector<std::string> names(kernels.size());
  std::ranges::transform(kernels, names.begin(), &Kernel::name);
  throw UsageError("{} has no kernel '{}'; {}", file.string(), name,
                   suggestion(name, names, "it has " + listed(names, "and")));
}

}  // namespace gpulab

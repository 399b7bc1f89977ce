#include "compiler/whole_program.hpp"

#include <cuda_runtime_api.h>
#include <algorithm>
#include <cstring>
#include <span>

#include "compiler/advice.hpp"
#include "compiler/source_map.hpp"
#include "compiler/toolkit.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/disk_cache.hpp"
#include "os/user_folders.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

// Its ending. Some systems add .txt to a file that is handed in.
std::string language_of(const fs::path& file) {
  const fs::path name = lowercase(file.filename().string());
  return (name.extension() == ".txt" ? name.stem() : name).extension();
}

bool is_plain_name(std::string_view name) {
  return std::ranges::all_of(name, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::strchr("-+_./", c) != nullptr;
  });
}

void require_built_for_exec(const std::string& file) {
  constexpr std::size_t most_bytes = std::size_t{1} << 30;
  const std::string bytes = read_file(file, most_bytes);
  if (!bytes.starts_with("\177ELF") || access(file.c_str(), X_OK) != 0) {
    throw UsageError("{} is neither a .cu, .cpp or .c source nor a program that can be run", file);
  }
  if (bytes.find(fmt::format("libcudart.so.{}", CUDART_VERSION / 1000)) == std::string::npos) {
    throw UsageError(
        "{} does not load the runtime of CUDA {}; give its sources, or build it with `nvcc -cudart "
        "shared -g -lineinfo`",
        file, CUDART_VERSION / 1000);
  }
}

enum class Product { executable, unoptimised_ptx };

class ProgramBuild {
 public:
  ProgramBuild(const BuildRequest& request, fs::path folder)
      : request_(request), folder_(std::move(folder)) {
    fs::create_directory(folder_);
    for (const std::string& file : request.files) add_source(file);
    for (const std::string& included : request.include_folders) {
      if (!fs::is_directory(included)) throw UsageError("-I {} is not a folder", included);
      flags_.push_back("-I" + link_to(included));
    }
    add_flags();
  }

  const std::map<std::string, std::string>& aliases() const { return aliases_; }

  // Gives the executable and the warnings, or the PTX of each source.
  Words result(Product product) {
    const bool is_ptx = product == Product::unoptimised_ptx;
    const std::size_t count = is_ptx ? sources_.size() : 2;
    if (is_ptx) flags_.emplace_back("-Xcicc=-O0");
    DiskCache::Parts key{stamp_of(toolkit::program("nvcc")), fs::current_path(),
                         std::to_string(std::hash<std::string_view>{}(request_.stand_in))};
    for (const Words& part :
         {request_.files, request_.include_folders, request_.libraries, flags_, texts_})
      append(key, part);
    const DiskCache cache(cache_folder() / "programs");
    if (const auto kept = cache.find(key); kept && is_current(std::span(*kept).subspan(count)))
      return {kept->begin(), kept->begin() + static_cast<std::ptrdiff_t>(count)};

    DiskCache::Parts value = is_ptx ? build_ptx() : build();
    for (const std::string& header : headers_) append(value, {header, stamp_of(real_path(header))});
    // Nothing tells when a user's own library changes.
    if (std::ranges::none_of(flags_,
                             [](const std::string& flag) { return flag.starts_with("-L"); }))
      cache.store(key, value);
    value.resize(count);
    return value;
  }

 private:
  std::string link_to(const fs::path& folder) {
    const std::string name = fmt::format("gpulab_folder_{}_", aliases_.size());
    fs::create_directory_symlink(fs::absolute(folder.empty() ? "." : folder), folder_ / name);
    aliases_[name + "/"] = folder.empty() ? "" : (folder / "").string();
    return name;
  }

  // The #line makes __FILE__ what it would be without the copy.
  void add_source(const fs::path& file) {
    const std::string copy = fmt::format("gpulab_source_{}{}", sources_.size(), language_of(file));
    const SourceText text = read_source(file);
    const std::string line =
        is_plain_name(file.string()) ? fmt::format("#line 1 \"{}\"\n", file.string()) : "";
    write_file(folder_ / copy, line + texts_.emplace_back(text.body()) + "\n");
    sources_.emplace_back(copy, link_to(file.parent_path()));
    aliases_[copy] = file;
  }

  void add_flags() {
    append(flags_, {"--debug", "--generate-line-info", "--extended-lambda", "--no-compress"});
    const auto names_arch = [](const std::string& flag) {
      return flag.starts_with("-arch") || flag.starts_with("-gencode") ||
             flag.starts_with("--gpu-arch") || flag.starts_with("--generate-code");
    };
    if (std::ranges::none_of(request_.nvcc_flags, names_arch)) {
      flags_.push_back(fmt::format("-gencode=arch=compute_{0},code={1}_{0}", request_.capability,
                                   request_.stand_in.empty() ? "sm" : "compute"));
    }
    // A file, since a definition may hold anything that a shell would act on.
    std::string definitions;
    for (const std::string& definition : request_.definitions) {
      const std::size_t equals = definition.find('=');
      definitions += fmt::format("#define {} {}\n", definition.substr(0, equals),
                                 equals == std::string::npos ? "1" : definition.substr(equals + 1));
    }
    write_file(folder_ / "gpulab_definitions.h", texts_.emplace_back(definitions));
    flags_.emplace_back("--pre-include=gpulab_definitions.h");
    append(flags_, request_.nvcc_flags);
  }

  fs::path real_path(const std::string& header) const {
    return with_aliases_resolved(header, aliases_);
  }

  // Each header is followed by its stamp.
  bool is_current(std::span<const std::string> headers) const {
    for (; !headers.empty(); headers = headers.subspan(2)) {
      if (stamp_of(real_path(headers[0])) != headers[1]) return false;
    }
    return true;
  }

  Words build_ptx() {
    ToolRun all{true};
    Words texts;
    for (const auto& [source, own_folder] : sources_) {
      const bool has_ptx = source.ends_with(".cu") && compile(source, own_folder, "--ptx", all);
      texts.push_back(has_ptx ? read_file(folder_ / (source + ".o")) : "");
    }
    return texts;
  }

  Words build() {
    ToolRun run = compile_and_link();
    if (!run.succeeded && needs_separate_compilation(run.output)) {
      flags_.emplace_back("-rdc=true");
      run = compile_and_link();
    }
    constexpr std::size_t most_shown = 6000;
    const std::string whole =
        with_aliases_resolved(replace_all(run.output, (folder_ / "").string(), ""), aliases_);
    log_ = trim(whole).substr(0, most_shown);
    if (run.succeeded) return {read_file(folder_ / "program", std::size_t{1} << 30), log_};
    toolkit::require_working_nvcc();
    refuse_missing_library(whole, !request_.stand_in.empty());
    throw CompileError("{} {} not compile\n{}{}", listed(request_.files, "and"),
                       request_.files.size() == 1 ? "does" : "do", log_, advice_on(whole));
  }

  // Into a file with .o added to its name.
  bool compile(const std::string& source, const std::string& own_folder, const std::string& phase,
               ToolRun& all) {
    if (!run_nvcc({"-I" + own_folder, phase, "-MD", "-MF", "headers", "-o", source + ".o", source},
                  all))
      return false;
    for (const std::string& line : lines_of(read_file(folder_ / "headers"))) {
      const std::string_view header = trim(std::string_view(line).substr(0, line.rfind(" \\")));
      if (header.find(" : ") == std::string_view::npos)
        headers_.push_back(replace_all(header, "\\ ", " "));
    }
    return true;
  }

  ToolRun compile_and_link() {
    ToolRun all{true};
    Words objects;
    for (const auto& [source, own_folder] : sources_) {
      if (!compile(source, own_folder, "--compile", all)) return all;
      objects.push_back(source + ".o");
    }
    append(objects, link_flags());
    run_nvcc(objects, all);
    return all;
  }

  Words link_flags() const {
    Words words{"-o", "program", "--cudart=shared", "-L."};
    const auto is_separate = [](const std::string& flag) {
      return flag.find("rdc") != std::string::npos || flag.starts_with("--relocatable");
    };
    if (std::ranges::none_of(flags_, is_separate)) words.emplace_back("--no-device-link");
    for (const std::string& library : request_.libraries) {
      if (!is_plain_name(library)) throw UsageError("-l {} is not the name of a library", library);
      if (request_.stand_in.empty() || !is_gpu_library(library)) words.push_back("-l" + library);
    }
    if (!request_.stand_in.empty()) {
      write_file(folder_ / "libcudart.so", request_.stand_in);
    } else if (toolkit::find_library("libcublas.so")) {
      append(words, {"-Xlinker=--as-needed", "-lcublas"});
    }
    return words;
  }

  bool run_nvcc(const Words& own, ToolRun& all) const {
    constexpr std::chrono::seconds time_limit{300};  // Thrust's sorts are slow to compile.
    Words command{toolkit::program("nvcc")};
    append(command, own);
    append(command, flags_);
    const ToolRun run = run_tool(command, folder_, toolkit::added_to(request_.sandbox), time_limit);
    all = {run.succeeded, all.output + run.output};
    return run.succeeded;
  }

  const BuildRequest& request_;
  fs::path folder_;
  std::vector<std::pair<std::string, std::string>>
      sources_;  // Each copy, and the link to its folder.
  std::map<std::string, std::string> aliases_;
  Words texts_, flags_, headers_;
  std::string log_;
};

}  // namespace

WholeProgram::WholeProgram(const BuildRequest& request) : request_(request) {
  if (request.files.size() == 1 && !is_source_file(request.files.front())) {
    require_built_for_exec(request.files.front());
    executable_ = fs::absolute(request.files.front());
    return;
  }
  for (const std::string& file : request.files) {
    if (!is_source_file(file))
      throw UsageError("{} is not a .cu, .cpp or .c source; a program's own arguments go after --",
                       file);
  }
  ProgramBuild build(request, folder_.path() / build_folder_name);
  aliases_ = build.aliases();
  const Words parts = build.result(Product::executable);
  log_ = parts.at(1);
  executable_ = folder_.path() / "program";
  write_file(executable_, parts.at(0));
  fs::permissions(executable_, fs::perms::owner_all);
}

bool WholeProgram::may_quote(const std::string& file) const {
  return !request_.sandbox || request_.sandbox->shows(file) ||
         std::ranges::count(request_.files, file) > 0;
}

std::vector<std::string> WholeProgram::unoptimised_ptx() const {
  if (aliases_.empty()) return {};
  const TemporaryFolder folder;
  return ProgramBuild(request_, folder.path() / build_folder_name).result(Product::unoptimised_ptx);
}

bool is_source_file(const fs::path& file) {
  return std::ranges::count(Words{".cu", ".cpp", ".cc", ".cxx", ".c"}, language_of(file)) > 0;
}

}  // namespace gpulab

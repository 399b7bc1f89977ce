#include "os/files.hpp"

#include <fcntl.h>

#include <sys/stat.h>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <list>
#include <random>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "os/descriptor.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path, int cause = errno) {
  throw UsageError("cannot {} {}: {}", action, path.string(), std::strerror(cause));
}

// A file beside the target, which becomes the target only once it is complete.
class Draft {
 public:
  explicit Draft(const fs::path& path) : shown_(path) {
    std::error_code error;
    target_ = fs::weakly_canonical(path, error);  // Writes through a link, and keeps the link.
    if (error) fail("write", path, error.value());
    if (fs::is_directory(target_)) fail("write", path, EISDIR);
    if (fs::exists(target_)) {
      if (!fs::is_regular_file(target_)) {
        throw UsageError("cannot write {}: it is not an ordinary file", path.string());
      }
      if (access(target_.c_str(), W_OK) != 0) fail("write", path);
    }
    // Not named by the process's id, which repeats in containers and may meet a killed run's draft.
    draft_ = target_.parent_path() / fmt::format(".gpulab-{:x}.part", std::random_device{}());
    file_ = Descriptor(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file_.is_open()) fail("write", path);
    // A file of marks that was made private stays so. Not every file system has permissions.
    if (fs::exists(target_)) fs::permissions(draft_, fs::status(target_).permissions(), error);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(draft_.c_str()); }

  void fill(std::string_view content) {
    if (!file_.write_all(content) || fsync(file_.number()) != 0) fail("write", shown_);
    file_ = Descriptor();
  }

  void publish() const {
    if (rename(draft_.c_str(), target_.c_str()) != 0) fail("write", shown_);
  }

 private:
  DeferredInterrupts until_removed_;
  fs::path shown_, target_, draft_;
  Descriptor file_;
};

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open() && errno == EINTR) throw_if_interrupted();
  if (!file.is_open()) fail("read", path);
  if (fs::is_directory(path)) fail("read", path, EISDIR);

  std::string content;
  while (!file.wait_for_input(100) || file.read_some(content)) {
    throw_if_interrupted();
    if (content.size() > max_bytes) {
      throw UsageError("cannot read {}: it is larger than {}", path.string(),
                       format_bytes(static_cast<double>(max_bytes)));
    }
  }
  return content;
}

std::string read_source(const fs::path& path, std::size_t max_bytes) {
  std::string text = read_file(path, max_bytes);
  if (text.find('\0') == std::string::npos) return text;
  throw UsageError("{} is not plain text; if it was saved as UTF-16, save it again as UTF-8",
                   path.string());
}

bool is_hidden(const fs::path& path) {
  return path.filename().string().starts_with('.') || path.filename() == "__MACOSX";
}

bool is_within(const fs::path& path, const fs::path& folder) {
  std::error_code absent;
  const fs::path way = fs::relative(path, folder.empty() ? "." : folder, absent);
  return !way.empty() && *way.begin() != "..";
}

std::string from_here(const fs::path& full) {
  std::error_code gone;
  const fs::path way = full.lexically_relative(fs::current_path(gone));
  return way.empty() || *way.begin() == ".." ? full : way;
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) fail("make the folder", path, error.value());
}

void write_file(const fs::path& path, std::string_view content) { write_files({{path, content}}); }

void write_files(const std::map<fs::path, std::string_view>& contents) {
  std::list<Draft> drafts;
  for (const auto& [path, content] : contents) drafts.emplace_back(path).fill(content);
  for (const Draft& draft : drafts) draft.publish();
}

void write_new_folder(const fs::path& folder, const Files& files) {
  if (std::error_code absent;
      fs::exists(folder, absent) && !(fs::is_directory(folder) && fs::is_empty(folder, absent)))
    throw UsageError("{} exists already; choose another name, or remove it first", folder.string());
  std::map<fs::path, std::string_view> contents;
  for (const auto& [name, text] : files) {
    make_folder((folder / name).parent_path());
    contents[folder / name] = text;
  }
  write_files(contents);
}

void require_writable(const fs::path& path) { const Draft trial(path); }

void require_distinct(const fs::path& output, const fs::path& input) {
  if (std::error_code absent; fs::equivalent(output, input, absent)) {
    throw UsageError("{} is an input of this command; choose another file to write",
                     output.string());
  }
}

std::string stamp_of(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {}.{}", path.string(), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) throw MachineError("TMPDIR names no folder: {}", error.message());
  std::string name = fs::absolute(parent) / "gpulab-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw MachineError("cannot make the folder {}: {}; set TMPDIR to a writable folder", name,
                       std::strerror(errno));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace gpulab

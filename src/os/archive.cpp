#include "os/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <fcntl.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cstring>
#include <ctime>
#include <memory>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "os/descriptor.hpp"
#include "os/files.hpp"
#include "os/user_folders.hpp"

namespace gpulab {
namespace {

namespace fs = std::filesystem;

void* libarchive_symbol(const char* name) {
  static void* const library = dlopen("libarchive.so.13", RTLD_NOW);
  void* const symbol = library == nullptr ? nullptr : dlsym(library, name);
  if (symbol != nullptr) return symbol;
  throw MachineError(
      "archives need libarchive; on Debian or Ubuntu, `sudo apt-get install libarchive13`");
}

#define LIBARCHIVE(name) \
  reinterpret_cast<decltype(&archive_##name)>(libarchive_symbol("archive_" #name))

// libarchive gives names in the encoding of the thread's locale.
class Utf8Names {
 public:
  Utf8Names() = default;
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() { uselocale(before_); }

 private:
  static locale_t utf8() {
    static auto* const locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return locale;
  }

  locale_t before_ = uselocale(utf8());
};

using Archive = std::unique_ptr<archive, int (*)(archive*)>;

class ArchiveReader {
 public:
  explicit ArchiveReader(const fs::path& file) : file_(file) {
    if (std::error_code absent; !fs::is_regular_file(file, absent))
      throw UsageError("cannot read {}: there is no such file", file.string());
    LIBARCHIVE(read_support_filter_gzip)(reader_.get());
    LIBARCHIVE(read_support_format_all)(reader_.get());
    require(LIBARCHIVE(read_open_filename)(reader_.get(), file.c_str(), 1 << 16));
  }

  // Takes each entry off the allowance before it is written. With no folder, nothing is written.
  void read_all(const fs::path& folder, ArchiveAllowance& left) {
    archive_entry* entry = nullptr;
    while (require(LIBARCHIVE(read_next_header)(reader_.get(), &entry)) != ARCHIVE_EOF) {
      throw_if_interrupted();
      if (--left.entries < 0)
        refuse(fmt::format("it has over {} entries", ArchiveAllowance{}.entries));
      const fs::path path = path_of(entry);
      if (folder.empty()) {
        spend(LIBARCHIVE(entry_size)(entry), left);
      } else if (LIBARCHIVE(entry_filetype)(entry) == AE_IFDIR) {
        make_folder(folder / path);
      } else if (LIBARCHIVE(entry_filetype)(entry) == AE_IFREG) {
        write_entry(folder / path, left);
      }
    }
  }

 private:
  fs::path path_of(archive_entry* entry) const {
    const char* const name = LIBARCHIVE(entry_pathname)(entry);
    if (name == nullptr) refuse("a file's name cannot be read");
    fs::path path = replace_all(name, "\\", "/");
    if (path.is_absolute() || std::ranges::count(path, fs::path("..")) > 0)
      refuse(fmt::format("the path '{}' leads out of its folder", on_one_line(name)));
    return path;
  }

  // The sizes that an archive states may be false, so the bytes are counted too.
  void write_entry(const fs::path& path, ArchiveAllowance& left) {
    make_folder(path.parent_path());
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    if (!file.is_open())
      refuse(fmt::format("{}: {}", path.filename().string(), std::strerror(errno)));
    std::string part(1 << 16, '\0');
    while (const Index size = LIBARCHIVE(read_data)(reader_.get(), part.data(), part.size())) {
      throw_if_interrupted();
      if (size < 0) require(ARCHIVE_FATAL);
      spend(size, left);
      if (!file.write_all(std::string_view(part).substr(0, size)))
        throw MachineError("cannot unpack {}: {}; free some disk, or set TMPDIR", file_.string(),
                           std::strerror(errno));
    }
  }

  void spend(Index bytes, ArchiveAllowance& left) const {
    if (bytes < 0 || bytes > left.bytes) {
      refuse("it unpacks to over " + format_bytes(static_cast<double>(ArchiveAllowance{}.bytes)));
    }
    left.bytes -= bytes;
  }

  int require(int status) const {
    if (status >= ARCHIVE_WARN) return status;
    const char* const why = LIBARCHIVE(error_string)(reader_.get());
    refuse(why == nullptr ? "it is damaged" : why);
  }

  [[noreturn]] void refuse(const std::string& why) const {
    throw UsageError("cannot unpack {}: {}", file_.string(), why);
  }

  Utf8Names names_;
  fs::path file_;
  Archive reader_{LIBARCHIVE(read_new)(), LIBARCHIVE(read_free)};
};

}  // namespace

bool is_archive(const fs::path& file) {
  const std::string name = lowercase(file.filename().string());
  return std::ranges::any_of(std::array{".zip", ".tar", ".tar.gz", ".tgz", ".7z", ".rar"},
                             [&](const char* ending) { return name.ends_with(ending); });
}

void unpack(const fs::path& archive, const fs::path& folder, ArchiveAllowance& allowance) {
  ArchiveAllowance left = allowance;
  ArchiveReader(archive).read_all("", left);
  left = allowance;
  make_folder(folder);
  try {
    ArchiveReader(archive).read_all(folder, left);
  } catch (const Error&) {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
    throw;
  }
  allowance = left;
}

fs::path unpacked_once(const fs::path& archive) {
  const std::size_t key = std::hash<std::string>{}(stamp_of(fs::absolute(archive)));
  fs::path folder =
      fs::absolute(cache_folder()) / "courses" / fmt::format("{:x}", key) / archive.stem();
  if (std::error_code absent; fs::exists(folder, absent)) return folder;

  const fs::path draft = folder.parent_path() / fmt::format(".{}", getpid());
  ArchiveAllowance allowance;
  unpack(archive, draft, allowance);
  std::error_code another_was_first;
  fs::rename(draft, folder, another_was_first);
  fs::remove_all(draft, another_was_first);
  return folder;
}

std::string zipped(const Files& files) {
  const Utf8Names names;
  const TemporaryFolder folder;
  const fs::path file = folder.path() / "course.zip";
  const Archive writer(LIBARCHIVE(write_new)(), LIBARCHIVE(write_free));
  LIBARCHIVE(write_set_format_zip)(writer.get());
  bool is_whole = LIBARCHIVE(write_open_filename)(writer.get(), file.c_str()) == ARCHIVE_OK;
  for (const auto& [name, text] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(LIBARCHIVE(entry_new)(),
                                                                         LIBARCHIVE(entry_free));
    LIBARCHIVE(entry_set_pathname)(entry.get(), name.c_str());
    LIBARCHIVE(entry_set_mode)(entry.get(), AE_IFREG | 0644);
    LIBARCHIVE(entry_set_mtime)(entry.get(), std::time(nullptr), 0);
    LIBARCHIVE(entry_set_size)(entry.get(), std::ssize(text));
    is_whole = is_whole && LIBARCHIVE(write_header)(writer.get(), entry.get()) >= ARCHIVE_WARN &&
               LIBARCHIVE(write_data)(writer.get(), text.data(), text.size()) == std::ssize(text);
  }
  if (!is_whole || LIBARCHIVE(write_close)(writer.get()) != ARCHIVE_OK)
    throw MachineError("cannot write a zip file in {}", folder.path().string());
  return read_file(file, ArchiveAllowance{}.bytes);
}

#undef LIBARCHIVE

}  // namespace gpulab

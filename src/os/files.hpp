// Reading and writing users' files. Every failure is a UsageError that names the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "core/embedded.hpp"
#include "os/interrupt.hpp"

namespace gpulab {

inline constexpr std::size_t max_text_file_bytes = std::size_t{64} << 20;

std::string read_file(const std::filesystem::path& path,
                      std::size_t max_bytes = max_text_file_bytes);

// The same for a file that must be text.
std::string read_source(const std::filesystem::path& path,
                        std::size_t max_bytes = max_text_file_bytes);

// Whether a file manager would leave it out.
bool is_hidden(const std::filesystem::path& path);

// Whether `path` lies in `folder`, once links are followed.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

// Relative, if it lies in the current folder.
std::string from_here(const std::filesystem::path& full);

// With those above it.
void make_folder(const std::filesystem::path& path);

// The file is replaced whole, or not at all.
void write_file(const std::filesystem::path& path, std::string_view content);

// None is replaced until all have been written.
void write_files(const std::map<std::filesystem::path, std::string_view>& contents);

// Refuses a folder that has anything in it.
void write_new_folder(const std::filesystem::path& folder, const Files& files);

// Fails now, and not after the long run whose results were to go there.
void require_writable(const std::filesystem::path& path);

void require_distinct(const std::filesystem::path& output, const std::filesystem::path& input);

// Text that changes whenever the file does: its path, size and time. Empty if there is no file.
std::string stamp_of(const std::filesystem::path& path);

// A private folder that is removed with its owner.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  DeferredInterrupts until_removed_;
  std::filesystem::path path_;
};

}  // namespace gpulab

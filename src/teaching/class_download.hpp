// A class's work: a folder or an archive, as a learning system or a teacher laid it out.
#pragma once

#include "os/files.hpp"
#include "teaching/students_folder.hpp"

namespace gpulab::teaching {

class ClassDownload {
 public:
  enum class Holds { a_class, one_student };

  // `lab` may be empty. Hidden files and folders are ignored. Throws a UsageError if there is
  // nothing to mark.
  ClassDownload(const std::filesystem::path& path, const std::string& lab, Holds holds);

  const std::vector<HandIn>& hand_ins() const { return hand_ins_; }  // By name.
  // Those that are nobody's: headers, which any submission may include, and the rest by name.
  const std::vector<std::string>& headers() const { return headers_; }
  const std::vector<std::string>& other_files() const { return other_files_; }

 private:
  void add_class(const std::filesystem::path& folder);
  void add_plain(const std::filesystem::path& entry);

  TemporaryFolder temporary_;
  Unpacking unpacking_{temporary_.path()};
  bool is_unpacked_ = false;
  std::vector<HandIn> hand_ins_;
  std::vector<std::string> headers_, other_files_;
};

}  // namespace gpulab::teaching

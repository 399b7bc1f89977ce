// Whose a file is, by the name that a learning system gives it in a class's download.
#pragma once

#include <optional>
#include <string>

namespace gpulab::teaching {

struct DownloadName {
  std::string student;
  std::string id;
  std::string attempt;   // A later one sorts after an earlier one.
  std::string version;   // The same among files of one name, where attempts are not told.
  std::string own_name;  // As the student called the file. Empty for a folder or a receipt.
  bool is_receipt = false;
  std::string owner;  // The same for all the files of one student.
};

// Moodle      Full Name_1234_assignsubmission_file_, as a folder or before the file's name
// Canvas      lastfirst_LATE_1234_567890_matmul-1.cu, where LATE and -1 may be absent
// Blackboard  Week 3_username_attempt_2026-03-09-14-05-59_matmul.cu, beside a receipt in .txt
std::optional<DownloadName> read_download_name(const std::string& entry);

// Takes the student and the username from the line "Name: Full Name (username)".
void read_receipt(std::string_view text, DownloadName& name);

}  // namespace gpulab::teaching

// Finding each student's file in a folder of submissions.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gpulab::exercises {

struct HandIn {
  std::string student;  // The name of the folder, or of the file without its ending.
  std::string file;
  std::string obstacle;  // Why there is no file to mark; empty if there is one.
};

struct ClassFolder {
  std::vector<HandIn> hand_ins;  // By name.
  std::vector<std::string> other_files;
};

// `lab` may be empty. Hidden files and folders are passed over.
ClassFolder read_class_folder(const std::filesystem::path& folder, const std::string& lab);

}  // namespace gpulab::exercises

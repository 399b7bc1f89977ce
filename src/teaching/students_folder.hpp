// Finding the files to mark among all that one student handed in.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "os/archive.hpp"

namespace gpulab::teaching {

struct HandIn {
  std::string submission;  // The name of its folder, or of its file without the ending.
  std::string student, id;
  std::vector<std::string> files;  // One for each part of the exercise.
  std::string obstacle;            // Why there is no file to mark; empty if there is one.
  // Where its own files are. A temporary folder is left out of every name that is shown.
  std::string folder;
  bool is_temporary = false;
  std::string latest;  // The source or archive that was handed in last, where the download tells.

  std::string shown(std::string_view text) const;
};

// A .cu file, or one that was renamed to .cu.txt.
bool is_cuda_source(const std::filesystem::path& file);

// The files of its folder that its source might include.
std::vector<std::filesystem::path> headers_of(const HandIn& hand_in);

// Where archives are unpacked, and how much more they may hold.
struct Unpacking {
  std::filesystem::path folder;
  ArchiveAllowance allowance;
  int folders_made = 0;

  std::filesystem::path new_folder();
};

// Gives `hand_in` its files or its obstacle. Among several sources, those whose header names `lab`
// are preferred; it may be empty.
void find_file(HandIn& hand_in, const std::string& lab, Unpacking& unpacking);

}  // namespace gpulab::teaching

// A lab that is a folder. docs/own-labs.md describes the format.
#pragma once

#include <filesystem>

#include "course/formats/lab_parts.hpp"

namespace gpulab {

struct LabFolder {
  std::string path;
  Files files;  // By their names in it.
  bool is_built_in = false;

  std::string path_of(const std::string& name) const {
    return (std::filesystem::path(path) / name).lexically_normal();
  }
};

inline constexpr const char* lab_file = "lab.json";

inline bool is_kernel_file(std::string_view name) {
  return !name.ends_with(".json") && !name.ends_with(".md") && !name.ends_with(".cpp");
}

// Its sources, its lesson and its lab.json.
LabFolder open_lab_folder(const std::filesystem::path& path);

// Throws a UsageError that names the file and the key.
LabSpec read_lab_folder(const LabFolder& folder, const Commons& commons);

// Throws a UsageError unless it is fit to be typed and to name a file.
void require_lab_id(const std::string& id);

}  // namespace gpulab

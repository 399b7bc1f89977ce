// Zip files and the like, through libarchive, which is loaded on first use.
#pragma once

#include <filesystem>

#include "core/embedded.hpp"
#include "core/geometry.hpp"

namespace gpulab {

// What an archive may still unpack to. Those inside it draw on the same allowance.
struct ArchiveAllowance {
  Index bytes = Index{2} << 30;
  Index entries = 20'000;
};

// By the ending of its name.
bool is_archive(const std::filesystem::path& file);

// Writes its ordinary files into `folder`, and never a link. Throws a UsageError if it is damaged,
// is past the allowance, or has a path that leaves the folder. The allowance is then as it was.
void unpack(const std::filesystem::path& archive, const std::filesystem::path& folder,
            ArchiveAllowance& allowance);

// A folder in the user's cache with the archive's files.
std::filesystem::path unpacked_once(const std::filesystem::path& archive);

// The bytes of a zip file.
std::string zipped(const Files& files);

}  // namespace gpulab

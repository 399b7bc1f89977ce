#include "os/disk_cache.hpp"

#include <sstream>

#include "core/error.hpp"
#include "os/files.hpp"

namespace gpulab {
namespace {

// Each part follows its length.
std::string pack(const DiskCache::Parts& parts) {
  std::string packed;
  for (const std::string& part : parts) packed += fmt::format("{}:{}", part.size(), part);
  return packed;
}

DiskCache::Parts unpack(const std::string& packed) {
  DiskCache::Parts parts;
  std::istringstream in(packed);
  for (std::size_t size = 0; (in >> size).ignore() && size <= packed.size();) {
    in.read(parts.emplace_back(size, '\0').data(), static_cast<std::streamsize>(size));
  }
  return parts;
}

std::string checksum(const std::string& bytes) {
  return std::to_string(std::hash<std::string>{}(bytes));
}

}  // namespace

std::optional<DiskCache::Parts> DiskCache::find(const Parts& key) const {
  // With no home, the path would lead into the current folder, which may be anybody's.
  if (!folder_.is_absolute()) return std::nullopt;
  const std::string wanted = pack(key);
  try {
    const Parts entry = unpack(read_file(slot_of(wanted)));
    if (entry.size() == 3 && entry[0] == wanted && entry[2] == checksum(entry[1])) {
      return unpack(entry[1]);
    }
    return std::nullopt;
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

void DiskCache::store(const Parts& key, const Parts& value) const {
  if (!folder_.is_absolute()) return;
  const std::string packed_key = pack(key);
  const std::string packed_value = pack(value);
  std::error_code ignored;
  std::filesystem::create_directories(folder_, ignored);
  try {
    write_file(slot_of(packed_key), pack({packed_key, packed_value, checksum(packed_value)}));
  } catch (const UsageError&) {
    return;  // It will be made again.
  }
}

std::filesystem::path DiskCache::slot_of(const std::string& packed_key) const {
  return folder_ / std::to_string(std::hash<std::string>{}(packed_key) % slot_count);
}

}  // namespace gpulab

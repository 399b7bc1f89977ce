// Keeps what is slow to make from one run to the next. A cache that is missing, full or damaged
// only costs time.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gpulab {

class DiskCache {
 public:
  using Parts = std::vector<std::string>;

  // Each key has one slot, where it replaces whatever was there. That bounds the folder's size.
  static constexpr std::size_t slot_count = 4096;

  explicit DiskCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // `key` must hold everything that the value depends on.
  std::optional<Parts> find(const Parts& key) const;
  void store(const Parts& key, const Parts& value) const;

 private:
  std::filesystem::path slot_of(const std::string& packed_key) const;

  std::filesystem::path folder_;
};

}  // namespace gpulab

#pragma once

#include <cstring>
#include <ranges>
#include "emulator/observer.hpp"

namespace gpulab::emulator {

// Puts back what a launch wrote to global memory, when it goes out of scope.
class UndoLog final : public Preparer {
 public:
  UndoLog() = default;
  UndoLog(const UndoLog&) = delete;
  UndoLog& operator=(const UndoLog&) = delete;
  ~UndoLog() {
    for (const std::span<std::byte> write : writes_ | std::views::reverse) {
      std::memcpy(write.data(), &before_[before_.size() - write.size()], write.size());
      before_.resize(before_.size() - write.size());
    }
  }

  void prepare(const Access& access) override {
    if (!access.writes()) return;
    for (const int lane : each(access.lanes)) {
      const auto bytes =
          writes_.emplace_back(access.region->bytes().subspan(access.offsets[lane], access.width));
      before_.insert(before_.end(), bytes.begin(), bytes.end());
    }
  }

 private:
  std::vector<std::span<std::byte>> writes_;
  std::vector<std::byte> before_;
};

}  // namespace gpulab::emulator

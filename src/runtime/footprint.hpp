// Which bytes of each buffer a piece of work used.
#pragma once

#include <array>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "emulator/observer.hpp"
#include "os/zeroed_array.hpp"

namespace gpulab::runtime {

struct ByteRange {
  Index first = 0, end = 0;

  bool operator==(const ByteRange&) const = default;
};

// In order, and apart.
using ByteRanges = std::vector<ByteRange>;

struct Footprint {
  std::array<ByteRanges, 3> by_kind;  // Of access.

  static Footprint of(emulator::AccessKind kind, ByteRanges ranges);
  Index bytes() const;

  struct Clash {
    Index offset;
    emulator::AccessKind own, other;
  };
  // A byte that both use, unless both only read it or both update it atomically.
  std::optional<Clash> clash_with(const Footprint& other) const;
};

// Watches one launch.
class FootprintRecorder final : public emulator::Observer {
 public:
  struct UnwrittenRead {
    ptx::SourceLine where;
    Index offset, width;
  };

  struct Touched {
    std::array<ZeroedArray<std::uint64_t>, 3> bits;  // By kind of access; one for each byte.
    ByteRange hull{std::numeric_limits<Index>::max(), 0};
    bool has_strong_store = false;  // As when a kernel raises a flag for the host.
    std::optional<UnwrittenRead> unwritten_read;

    // `shift` is where the region starts in its buffer.
    Footprint footprint(Index shift) const;
  };

  void accessed(const emulator::Access& access) override;
  // In the order that they were first used.
  const std::vector<std::pair<const emulator::Region*, Touched>>& touched() const {
    return touched_;
  }

 private:
  std::vector<std::pair<const emulator::Region*, Touched>> touched_;
  std::map<const emulator::Region*, std::size_t> places_;
};

}  // namespace gpulab::runtime

// Which bytes of each buffer a piece of work used.
#pragma once

#include <array>
#include <limits>
#include <map>
#include <optional>
#include <vector>

#include "emulator/observer.hpp"
#include "os/zeroed_array.hpp"

namespace gpulab::emulator {

struct ByteRange {
  Index first = 0, end = 0;

  bool operator==(const ByteRange&) const = default;
};

// In order, and apart.
using ByteRanges = std::vector<ByteRange>;

struct Footprint {
  std::array<ByteRanges, 3> by_kind;  // Of access.

  static Footprint of(AccessKind kind, ByteRanges ranges);
  Index bytes() const;

  struct Clash {
    Index offset;
    AccessKind own, other;
  };
  // A byte that both use, unless both only read it or both update it atomically.
  std::optional<Clash> clash_with(const Footprint& other) const;
};

// Watches one launch.
class FootprintRecorder final : public Observer {
 public:
  struct UnwrittenRead {
    ptx::SourceLine where;
    Index offset, width;
  };

  struct Touched {
    explicit Touched(Region& of);

    Region* region;
    std::array<ZeroedArray<u64>, 3> bits;  // By kind of access; one for each byte.
    std::vector<bool> used_pieces;         // Most of a large buffer's bits need not be looked at.
    bool has_strong_store = false;         // As when a kernel raises a flag for the host.
    std::optional<UnwrittenRead> unwritten_read;

    bool has(AccessKind kind) const { return !bits[static_cast<std::size_t>(kind)].empty(); }
    // `shift` is where the region starts in its buffer.
    Footprint footprint(Index shift) const;
  };

  void accessed(const Access& access) override;
  // Adds what the other has seen. False if one of the two stored to a byte that both used.
  bool absorb(const FootprintRecorder& other);

  std::map<Address, Touched> touched;  // By the region's start.
};

}  // namespace gpulab::emulator

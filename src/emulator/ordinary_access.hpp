// Nearly every load and store has all its lanes aligned and inside one array. Such an access has
// nothing to report, and is several times quicker without the care that a Transfer takes.
#pragma once

#include "emulator/block.hpp"
#include "emulator/transfer.hpp"

namespace gpulab::emulator {

// It has a Transfer's methods, which may be used only if it was found().
class OrdinaryAccess {
 public:
  OrdinaryAccess(Warp& warp, const Intent& intent, const Place& place) : warp_(warp) {
    access_.warp = &warp;
    access_.pc = warp.pc();
    access_.kind = intent.kind;
    access_.strength = intent.strength;
    access_.acquires = intent.acquires;
    access_.width = intent.width;
    access_.lanes = warp.active();
    if (intent.space == ptx::Space::shared) {
      locate_shared(place);
    } else if (intent.space != ptx::Space::local) {
      locate_global(place);
    }
  }

  bool found() const { return start_ != nullptr; }

  template <class T>
  T get(int lane, std::size_t k) const {
    T value;
    std::memcpy(&value, start_ + k * sizeof(T) + access_.offsets[lane], sizeof(T));
    return value;
  }

  template <class T>
  void put(int lane, T value, std::size_t k) {
    access_.changed |= get<T>(lane, k) != value ? bit(lane) : 0;
    std::memcpy(start_ + k * sizeof(T) + access_.offsets[lane], &value, sizeof(T));
  }

  void announce() {
    warp_.launch().announce(access_);
    if (access_.is_strong()) warp_.signalled(first_address_, access_.reads());
  }

 private:
  void locate_shared(const Place& place) {
    const Plane& bases = warp_.registers().plane(place.base.plane);
    first_address_ = static_cast<u32>(bases[first_lane(access_.lanes)] + place.offset);
    const std::size_t index = shared_variable_at(first_address_);
    const Launch& launch = warp_.launch();
    if (index >= launch.code.shared.size()) return;

    const SharedVariable& variable = launch.code.shared[index];
    const u32 shift = place.offset - shared_address(index) + variable.offset;
    admit(warp_.block().shared(), make_lanes([&](int i) { return bases[i] + shift; }),
          variable.offset,
          variable.is_dynamic ? launch.geometry.dynamic_shared_bytes : variable.bytes);
  }

  void locate_global(const Place& place) {
    const auto addresses = place.addresses(warp_);
    first_address_ = addresses[first_lane(access_.lanes)];
    Region* const region = warp_.launch().memory.find(first_address_);
    if (region == nullptr || region->start() % Transfer::max_width != 0) return;
    const Address start = region->start();
    const LaneMask far = lanes_where([&](int i) { return (addresses[i] - start) >> 32 != 0; });
    if ((far & access_.lanes) != 0) return;

    admit(*region, make_lanes([&](int i) { return static_cast<u32>(addresses[i] - start); }), 0,
          region->size());
    if (Preparer* const preparer = warp_.launch().preparer; preparer != nullptr && found())
      preparer->prepare(access_);
  }

  // The array is the `bytes` of `region` from `first`.
  void admit(Region& region, const Lanes<u32>& offsets, u32 first, Index bytes) {
    // Idle lanes read the array's first bytes, so that a load need not tell them from the others.
    access_.offsets = broadcast(first);
    assign(access_.offsets, offsets, access_.lanes);
    const u32 width = access_.width;
    const auto last = static_cast<u32>(bytes - width);
    u32 astray = bytes < width ? 1 : 0;
    for (const u32 offset : access_.offsets) {
      astray |= (offset & (width - 1)) | (offset - first > last ? 1 : 0);
    }
    if (astray != 0) return;
    access_.region = &region;
    start_ = region.bytes().data();
  }

  Warp& warp_;
  Access access_;
  Address first_address_ = 0;
  std::byte* start_ = nullptr;
};

}  // namespace gpulab::emulator

// Nearly every load and store has all its lanes aligned and inside one array. Such an access has
// nothing to report, and is several times quicker without the care that a Transfer takes.
#pragma once

#include "emulator/block.hpp"
#include "emulator/transfer.hpp"

namespace gpulab::emulator {

// It has a Transfer's methods, which may be used only if it was found().
class OrdinaryAccess {
 public:
  OrdinaryAccess(Warp& warp, const Intent& intent, const Place& place,
                 const LoadFamily* family = nullptr)
      : warp_(warp), shape_(warp.launch().shapes[warp.pc()]) {
    access_.warp = &warp;
    access_.pc = warp.pc();
    access_.kind = intent.kind;
    access_.strength = intent.strength;
    access_.acquires = intent.acquires;
    access_.width = intent.width;
    access_.lanes = warp.active();
    access_.shape = &shape_;
    access_.family = family;
    if (intent.space == ptx::Space::local) return;
    shape_.fit(warp.registers().plane(place.base.plane), access_.lanes);
    intent.space == ptx::Space::shared ? locate_shared(place) : locate_global(place);
  }

  bool found() const { return start_ != nullptr; }
  const Access& first() const { return access_; }

  // The k-th T of each lane. Idle lanes read the first lane's, so that none need be told apart.
  template <class T>
  Lanes<T> get_all(std::size_t k, s32 distance = 0) const {
    const auto bytes_of = [&](int lane) {
      return start_ + access_.offsets[lane] + distance + k * sizeof(T);
    };
    const auto value_of = [&](int lane) {
      T value;
      std::memcpy(&value, bytes_of(lane), sizeof(T));
      return value;
    };
    Lanes<T> values;
    if (shape_.layout == Shape::Layout::one_address) {
      for (int first = 0; first < warp_size; first += 8)
        std::fill_n(&values[first], 8, value_of(first));
    } else if (is_in_rows<T>()) {
      for (int first = 0; first < warp_size; first += 8)
        std::memcpy(&values[first], bytes_of(first), 8 * sizeof(T));
    } else {
      values = make_lanes(value_of);
    }
    return values;
  }

  template <class T>
  void put_all(const Lanes<T>& values, std::size_t k) {
    if (sizeof(T) == 4 && shape_.is_one_row) {
      const Lanes<T> before = get_all<T>(k);
      access_.changed = lanes_where([&](int i) { return before[i] != values[i]; });
      std::memcpy(start_ + access_.offsets[0], &values, sizeof values);
      return;
    }
    LaneMask changed = 0;
    for (const int lane : each(access_.lanes)) {
      std::byte* const bytes = start_ + k * sizeof(T) + access_.offsets[lane];
      changed |= std::memcmp(bytes, &values[lane], sizeof(T)) != 0 ? bit(lane) : 0;
      std::memcpy(bytes, &values[lane], sizeof(T));
    }
    access_.changed |= changed;
  }

  void announce() {
    warp_.launch().announce(access_);
    if (access_.is_strong()) warp_.signalled(first_address_, access_.reads());
  }

 private:
  template <class T>
  bool is_in_rows() const {
    return sizeof(T) == 4 && shape_.layout == Shape::Layout::words_in_a_row;
  }

  void locate_shared(const Place& place) {
    first_address_ = static_cast<u32>(
        warp_.registers().plane(place.base.plane)[first_lane(access_.lanes)] + place.offset);
    const std::size_t index = shared_variable_at(first_address_);
    const Launch& launch = warp_.launch();
    if (index >= launch.code.shared.size()) return;

    const SharedVariable& variable = launch.code.shared[index];
    admit(warp_.block().shared(), variable.offset,
          static_cast<s32>(first_address_ - shared_address(index)),
          variable.is_dynamic ? launch.geometry.dynamic_shared_bytes : variable.bytes);
  }

  [[gnu::noinline]] void locate_global(const Place& place) {
    const int first = first_lane(access_.lanes);
    const u64 base = warp_.registers().at(place.base, first);
    first_address_ = base + place.offset;
    Region* const region = warp_.launch().memory.find(first_address_);
    if (region == nullptr || region->start() % Transfer::max_width != 0 || !place.base.is_wide)
      return;

    // The shape is of the low halves of the addresses, so none may carry into the high half.
    const Plane& high = warp_.registers().plane(place.base.plane + 1);
    const LaneMask far = lanes_where([&](int i) { return high[i] != high[first]; });
    if ((far & access_.lanes) != 0 || (base + shape_.lowest) >> 32 != (base + shape_.highest) >> 32)
      return;

    admit(*region, 0, static_cast<Index>(first_address_ - region->start()), region->size());
    if (Preparer* const preparer = warp_.launch().preparer; preparer != nullptr && found())
      preparer->prepare(access_);
  }

  // The array is the `bytes` of `region` from `start`, and the first lane is `within` it so far.
  void admit(Region& region, u32 start, Index within, Index bytes) {
    const auto first = static_cast<u32>(start + within);
    const bool is_aligned = ((first | shape_.distance_bits) & (access_.width - 1)) == 0;
    const LoadFamily* const family = access_.family;
    const Index lowest = within + shape_.lowest + (family != nullptr ? family->lowest : 0);
    const Index highest = within + shape_.highest + (family != nullptr ? family->highest : 0);
    if (!is_aligned || lowest < 0 || highest + access_.width > bytes) return;
    access_.offsets = make_lanes([&](int i) { return first + shape_.distances[i]; });
    access_.region = &region;
    start_ = region.bytes().data();
  }

  Warp& warp_;
  Shape& shape_;
  Access access_;
  Address first_address_ = 0;
  std::byte* start_ = nullptr;
};

}  // namespace gpulab::emulator

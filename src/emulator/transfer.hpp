// From a warp's 32 addresses to the bytes behind them.
#pragma once

#include <cstring>

#include "emulator/warp.hpp"

namespace gpulab::emulator {

// An operand such as [%rd4+8].
struct Place {
  Reg base;
  s64 offset = 0;

  Lanes<Address> addresses(const Warp& warp) const {
    const auto bases = warp.read<u64>(base);
    return make_lanes([&](int lane) { return bases[lane] + offset; });
  }
};

struct Intent {
  ptx::Space space;
  AccessKind kind;
  u32 width;
  Strength strength = Strength::plain;
  bool acquires = false;
  Stage stage = Stage::whole;
};

// One memory instruction of one warp. It finds each lane's bytes and reports the lanes that have
// none; the instruction moves the data; and announce() then tells the observers.
class Transfer {
 public:
  static constexpr u32 max_width = 32;

  Transfer(Warp& warp, const Intent& intent, const Lanes<Address>& addresses)
      : Transfer(warp, intent, addresses, warp.active(), warp.pc()) {}
  Transfer(Warp& warp, const Intent& intent, const Lanes<Address>& addresses, LaneMask lanes,
           Pc pc);
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  // The k-th T of a lane's bytes. A lane that is idle or astray reads zeros and writes nowhere.
  template <class T>
  T get(int lane, std::size_t k = 0) const {
    T value;
    std::memcpy(&value, bytes_[lane] + k * sizeof(T), sizeof(T));
    return value;
  }

  template <class T>
  void put(int lane, T value, std::size_t k = 0) {
    if (bytes_[lane] == nowhere_.data()) return;
    changed_ |= get<BitsOf<T>>(lane, k) != std::bit_cast<BitsOf<T>>(value) ? bit(lane) : 0;
    std::memcpy(bytes_[lane] + k * sizeof(T), &value, sizeof(T));
  }

  template <class T>
  Lanes<T> get_all(std::size_t k) const {
    return make_lanes([&](int lane) { return get<T>(lane, k); });
  }

  template <class T>
  void put_all(const Lanes<T>& values, std::size_t k) {
    for (const int lane : each(warp_.active())) put(lane, values[lane], k);
  }

  // Where its lanes' bytes are, if they are all in one buffer of global memory; or else null.
  const Lanes<std::byte*>* global_bytes() const {
    const bool is_so =
        first_part_.lanes == warp_.active() && first_part_.space() == ptx::Space::global;
    return is_so ? &bytes_ : nullptr;
  }

  void announce();

 private:
  LaneMask locate_global(LaneMask lanes);
  LaneMask locate_shared(LaneMask lanes);
  LaneMask locate_local(LaneMask lanes);
  FrameSlot local_array_round(u32 address) const;

  template <class Describe>
  LaneMask admit(LaneMask lanes, const Lanes<u32>& offsets, LaneMask near, Index bytes, u32 shift,
                 Describe describe);
  void add_part(Region& region, LaneMask lanes, const Lanes<u32>& offsets, u32 shift);
  void report(FindingKind kind, int lane, const std::string& array,
              const std::function<std::string()>& what, Index elements_past = 0,
              Clue clue = Clue::none) const;

  Warp& warp_;
  Intent intent_;
  const Lanes<Address>& addresses_;
  Pc pc_;
  alignas(max_width) std::array<std::byte, max_width> nowhere_{};
  Lanes<std::byte*> bytes_;
  // Nearly always, all lanes are in one region.
  Access first_part_;
  std::vector<Access> other_parts_;
  LaneMask changed_ = 0;
};

}  // namespace gpulab::emulator

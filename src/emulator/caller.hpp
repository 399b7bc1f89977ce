// One thread's view of its call to a function that the driver supplies.
#pragma once

#include "emulator/transfer.hpp"

namespace gpulab::emulator {

// In the caller's frame.
struct CallSite {
  std::vector<FrameSlot> results, arguments;
};

class Caller {
 public:
  Caller(Warp& warp, int lane, const CallSite& site) : warp_(warp), lane_(lane), site_(site) {}

  Warp& warp() const { return warp_; }
  int lane() const { return lane_; }

  template <class T>
  T argument(std::size_t k) const {
    T value{};
    const auto bytes = bytes_of(site_.arguments.at(k));
    std::memcpy(&value, bytes.data(), std::min(sizeof value, bytes.size()));
    return value;
  }

  // Does nothing if the function returns nothing.
  void set_result(u64 value) const {
    for (const FrameSlot slot : site_.results) {
      std::memcpy(bytes_of(slot).data(), &value, std::min<std::size_t>(sizeof value, slot.bytes));
    }
  }

  template <class T>
  T load(Address address) const {
    const auto addresses = broadcast(address);
    return Transfer(warp_, {ptx::Space::param, AccessKind::load, sizeof(T)}, addresses, bit(lane_),
                    warp_.pc())
        .get<T>(lane_);
  }

  template <class T>
  void store(Address address, T value) const {
    const auto addresses = broadcast(address);
    Transfer transfer(warp_, {ptx::Space::param, AccessKind::store, sizeof value}, addresses,
                      bit(lane_), warp_.pc());
    transfer.put(lane_, value);
    transfer.announce();
  }

  std::string text_at(Address address) const {
    if (address == 0) return "(null)";
    std::string text;
    while (const char letter = load<char>(address++)) {
      if (std::ssize(text) == printf_buffer_bytes) break;
      text += letter;
    }
    warp_.launch().effort += std::ssize(text);
    return text;
  }

 private:
  std::span<std::byte> bytes_of(FrameSlot slot) const {
    const u32 frame = warp_.paths().current().activation->frame;
    return std::span(warp_.stack(lane_)).subspan(frame + slot.offset, slot.bytes);
  }

  Warp& warp_;
  int lane_;
  const CallSite& site_;
};

}  // namespace gpulab::emulator

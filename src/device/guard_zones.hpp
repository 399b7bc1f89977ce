// On real hardware each buffer lies between two poisoned zones. A stray read finds NaN there, and a
// stray write is found afterwards.
#pragma once

#include "device/device.hpp"

namespace gpulab {

inline constexpr unsigned char poison_byte = 0xff;
inline constexpr Index guard_zone_bytes = 16 << 10;

// `zone` is what lies `start` bytes from the buffer's first.
std::optional<Finding> inspect_zone(const BufferLayout& layout, Index start,
                                    std::span<const unsigned char> zone);

}  // namespace gpulab

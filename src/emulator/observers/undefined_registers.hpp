#pragma once

#include "emulator/observers/origin.hpp"

namespace gpulab::emulator {

// Which lanes of one warp's registers hold undefined values.
class UndefinedRegisters {
 public:
  void reset(u32 planes);

  // Of the registers that have any. While it is zero, no instruction need be looked at.
  const Index& count() const { return count_; }

  LaneMask lanes_of(u32 plane) const { return count_ == 0 ? 0 : lanes_[plane]; }
  Origin at(u32 plane, int lane) const {
    return has(lanes_of(plane), lane) ? (*origins_[plane])[lane] : Origin{};
  }

  void set(u32 plane, int lane, const Origin& origin);
  void define(u32 plane, LaneMask lanes);

  // Gives the op's results what its sources pass on to them, before it runs.
  void pass_on(const Warp& warp, const Op& op);

 private:
  Origin passed_by(const Warp& warp, const Op& op, int lane) const;

  Index count_ = 0;
  std::vector<LaneMask> lanes_;
  std::vector<std::unique_ptr<Lanes<Origin>>> origins_;
};

}  // namespace gpulab::emulator

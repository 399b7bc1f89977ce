#pragma once

#include "emulator/launch.hpp"

namespace gpulab::emulator {

// Records one warp's instructions, with the lanes that ran them and the registers that they wrote.
class Tracer {
 public:
  Tracer(const TraceRequest& request, std::vector<TraceStep>& steps)
      : request_(request), steps_(steps) {}

  bool follows(const Warp& warp) const;
  void stepped(const Warp& warp, LaneMask on_path);

 private:
  TraceRequest request_;
  std::vector<TraceStep>& steps_;
};

}  // namespace gpulab::emulator

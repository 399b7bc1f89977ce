#pragma once

#include "emulator/launch.hpp"

namespace gpulab::emulator {

// Finds reads of shared memory, or of a poisoned buffer, that nothing has written.
class UninitialisedReads final : public Observer {
 public:
  explicit UninitialisedReads(Launch& launch) : launch_(launch) {}

  void accessed(const Access& access) override;

 private:
  void report(const Access& access, int lane);

  Launch& launch_;
};

}  // namespace gpulab::emulator

// What cuBLAS's calls have in common, as they are computed on the CPU.
#pragma once

#include <library_types.h>

#include "runtime/runtime.hpp"

namespace gpulab::runtime {

// A matrix by columns, or a vector: one row, whose `leading` is its increment.
struct DeviceMatrix {
  Address start;
  cudaDataType type;
  Index rows, cols, leading;
  bool is_transposed = false;  // Then it lies in memory as cols x rows.
};

// One call's reads and writes. Values are packed by columns.
class BlasWork {
 public:
  BlasWork(Runtime& runtime, std::string name) : runtime_(runtime), name_(std::move(name)) {}

  std::vector<double> read(const DeviceMatrix& matrix);
  void write(const DeviceMatrix& matrix, const std::vector<double>& values);
  void count_flops(Index flops) { flops_ += flops; }
  // Its time is that of a kernel which reaches the GPU's peaks.
  Effect effect() &&;

 private:
  Index place(const DeviceMatrix& matrix, emulator::AccessKind kind);

  Runtime& runtime_;
  std::string name_;
  Effect effect_;
  Index bytes_ = 0, flops_ = 0;
};

// For FP16, FP32, FP64 and 32-bit integers.
Index bytes_of(cudaDataType type);
double decode_number(cudaDataType type, const std::byte* bytes);
void encode_number(cudaDataType type, double value, std::byte* bytes);

}  // namespace gpulab::runtime

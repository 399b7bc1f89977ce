#include "runtime/blas_work.hpp"

#include <cstring>

#include "core/error.hpp"
#include "emulator/ops/small_float.hpp"

namespace gpulab::runtime {
namespace {

using emulator::AccessKind;

Index offset_in(const DeviceMatrix& matrix, Index row, Index col) {
  // A vector with a negative increment starts from its end.
  if (matrix.leading < 0) return (matrix.cols - 1 - col) * -matrix.leading * bytes_of(matrix.type);
  return (matrix.is_transposed ? row * matrix.leading + col : col * matrix.leading + row) *
         bytes_of(matrix.type);
}

template <class T>
T load_as(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T>
void store_as(T value, std::byte* bytes) {
  std::memcpy(bytes, &value, sizeof value);
}

}  // namespace

std::vector<double> BlasWork::read(const DeviceMatrix& matrix) {
  std::vector<std::byte> bytes(place(matrix, AccessKind::load));
  if (!bytes.empty()) runtime_.machine.memory().read(matrix.start, bytes);
  std::vector<double> values;
  for (Index col = 0; col < matrix.cols; ++col) {
    for (Index row = 0; row < matrix.rows; ++row)
      values.push_back(decode_number(matrix.type, &bytes[offset_in(matrix, row, col)]));
  }
  return values;
}

void BlasWork::write(const DeviceMatrix& matrix, const std::vector<double>& values) {
  if (place(matrix, AccessKind::store) == 0) return;
  const Index width = bytes_of(matrix.type);
  std::vector<std::byte> column(matrix.rows * width);
  for (Index col = 0; col < matrix.cols; ++col) {
    for (Index row = 0; row < matrix.rows; ++row)
      encode_number(matrix.type, values[col * matrix.rows + row], &column[row * width]);
    runtime_.machine.memory().write(matrix.start + offset_in(matrix, 0, col), column);
  }
}

Effect BlasWork::effect() && {
  const GpuSpec& gpu = runtime_.settings.gpu;
  const double nanoseconds = std::max(static_cast<double>(bytes_) / gpu.peak_bandwidth_gbs,
                                      static_cast<double>(flops_) / gpu.peak_gflops());
  effect_.entry = {.what = Activity::library,
                   .name = name_,
                   .time_us = runtime_.model.timings.launch_us + nanoseconds / 1e3};
  effect_.by = name_;
  effect_.engine = Engine::compute;
  return std::move(effect_);
}

// Checks and notes the access, and gives the bytes from its first to its last.
Index BlasWork::place(const DeviceMatrix& matrix, AccessKind kind) {
  require(matrix.rows >= 0 && matrix.cols >= 0, cudaErrorInvalidValue, "a size is below zero");
  if (matrix.rows * matrix.cols == 0) return 0;
  const auto [length, lines] = matrix.is_transposed ? std::pair{matrix.cols, matrix.rows}
                                                    : std::pair{matrix.rows, matrix.cols};
  const Index width = bytes_of(matrix.type);
  const Index step = std::abs(matrix.leading) * width;
  require(
      step >= length * width, cudaErrorInvalidValue,
      "a leading dimension is less than the rows of its matrix, which cuBLAS stores by columns");
  const Index span = (lines - 1) * step + length * width;
  const Allocation* const allocation = runtime_.holder_of(matrix.start, span, verb(kind));
  if (allocation == nullptr) {
    runtime_.findings.report(
        FindingKind::host_pointer, runtime_.call.site,
        fmt::format("{} {} the host's memory. Its matrices and vectors must be on the device: copy "
                    "them there, and pass those pointers",
                    name_, verb(kind)));
    runtime_.fault = cudaErrorIllegalAddress;
    throw CallFailed{cudaErrorIllegalAddress, ""};
  }
  ByteRanges ranges;
  for (Index line = 0, first = allocation->offset_of(matrix.start); line < lines;
       ++line, first += step) {
    if (ranges.empty() || ranges.back().end != first) ranges.push_back({first, first});
    ranges.back().end += length * width;
  }
  bytes_ += effect_.uses.emplace_back(allocation, Footprint::of(kind, ranges)).second.bytes();
  return span;
}

Index bytes_of(cudaDataType type) {
  if (type == CUDA_R_32F || type == CUDA_R_32I) return 4;
  if (type == CUDA_R_16F || type == CUDA_R_64F) return type == CUDA_R_16F ? 2 : 8;
  throw MachineError("the emulator's cuBLAS knows only real numbers in FP16, FP32 and FP64");
}

double decode_number(cudaDataType type, const std::byte* bytes) {
  if (type == CUDA_R_16F)
    return emulator::SmallFloat(ptx::Type::f16).decode(load_as<std::uint16_t>(bytes));
  if (type == CUDA_R_32I) return load_as<int>(bytes);
  return type == CUDA_R_32F ? load_as<float>(bytes) : load_as<double>(bytes);
}

void encode_number(cudaDataType type, double value, std::byte* bytes) {
  if (type == CUDA_R_16F)
    return store_as<std::uint16_t>(emulator::SmallFloat(ptx::Type::f16).encode(value), bytes);
  if (type == CUDA_R_32I) return store_as(static_cast<int>(value), bytes);
  type == CUDA_R_32F ? store_as(static_cast<float>(value), bytes) : store_as(value, bytes);
}

}  // namespace gpulab::runtime

// Fetching errors, and their names.
#include "runtime/calls/table.hpp"

namespace gpulab::runtime {
namespace {

cudaError_t peek(Runtime& runtime) {
  runtime.findings.errors_were_fetched();
  return runtime.call.thread->last_error;
}

}  // namespace

void add_error_calls(CallTable& table) {
  table.add("cudaPeekAtLastError", peek);
  table.add("cudaGetLastError", [](Runtime& runtime) {
    const cudaError_t error = peek(runtime);
    runtime.call.thread->last_error = cudaSuccess;
    return error;
  });
  table.add("cudaGetErrorName", [](Runtime& runtime, cudaError_t error) {
    return runtime.host.keep(cudaGetErrorName(error));
  });
  table.add("cudaGetErrorString", [](Runtime& runtime, cudaError_t error) {
    return runtime.host.keep(cudaGetErrorString(error));
  });
}

}  // namespace gpulab::runtime

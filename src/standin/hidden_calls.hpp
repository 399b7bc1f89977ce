// The calls that nvcc itself puts into a program. CUDA declares them only for nvcc.
#pragma once

#include <cuda_runtime_api.h>

namespace gpulab::standin::hidden {

void** RegisterFatBinary(void* wrapper);
void RegisterFatBinaryEnd(void** module);
void UnregisterFatBinary(void** module);
void RegisterFunction(void** module, const char* stub, char* device_function, const char* name);
void RegisterVar(void** module, char* shadow, char* device_address, const char* name);
void RegisterManagedVar(void** module, void** pointer, char* device_address, const char* name);
char InitModule(void** module);
unsigned PushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes, cudaStream_t stream);
cudaError_t PopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes, void* stream);
cudaError_t GetKernel(cudaKernel_t* kernel, const void* stub);
cudaError_t LaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments,
                         size_t shared_bytes, cudaStream_t stream);

}  // namespace gpulab::standin::hidden

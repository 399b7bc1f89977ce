// Defines CUDA's built-in names with clang's built-ins for AMD, so that a kernel compiles without
// ROCm. A warp is treated as 32 threads of an AMD wavefront, which may have 64.
#pragma once

#define __CUDA_LIBDEVICE__  // Makes the toolkit's headers define __global__ and similar names.
#include <cuda_runtime.h>
#include <math.h>

// These two headers are skipped. This file defines their contents below.
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define _CUDA_PIPELINE_PRIMITIVES_H_

// The instructions of such a function are attributed to the source line that calls it.
#define BUILT_IN __device__ inline __attribute__((always_inline, nodebug))
// Such a function stays a call to a dummy body. Without a body, clang could not count registers.
#define NOT_LINKED __device__ inline __attribute__((noinline, optnone, nodebug))

#undef __launch_bounds__
#undef __maxnreg__
#define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define __maxnreg__(count)  // A count of NVIDIA's registers says nothing of AMD's.

int hipConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0);
int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0);
int hipLaunchKernel(const void*, dim3 grid, dim3 block, void**, size_t shared, cudaStream_t stream);

// AMD's kernels cannot launch kernels, so such a launch is shown as a call that is not linked.
struct ChildLaunch {
  NOT_LINKED ChildLaunch(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0) {}
  template <class... Arguments>
  NOT_LINKED void operator()(Arguments...) {}
};
#define cudaStreamFireAndForget nullptr

// clang-format off
// Host code only has to compile. These calls take kernels or symbols, which only nvcc allows.
#define HOST_CALL(name) template <class... Arguments> cudaError_t name(Arguments&&...);
HOST_CALL(cudaMemcpyToSymbol)  HOST_CALL(cudaMemcpyToSymbolAsync)  HOST_CALL(cudaGetSymbolAddress)
HOST_CALL(cudaMemcpyFromSymbol)  HOST_CALL(cudaMemcpyFromSymbolAsync)  HOST_CALL(cudaGetSymbolSize)
HOST_CALL(cudaFuncGetAttributes)  HOST_CALL(cudaFuncSetAttribute)  HOST_CALL(cudaFuncSetCacheConfig)
HOST_CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor)  HOST_CALL(cudaOccupancyMaxPotentialBlockSize)

#define AXES(of) dim3(of##_x(), of##_y(), of##_z())
#define threadIdx AXES(__builtin_amdgcn_workitem_id)
#define blockIdx AXES(__builtin_amdgcn_workgroup_id)
#define blockDim AXES(__builtin_amdgcn_workgroup_size)
#define gridDim dim3(__builtin_amdgcn_grid_size_x() / blockDim.x, \
                     __builtin_amdgcn_grid_size_y() / blockDim.y, \
                     __builtin_amdgcn_grid_size_z() / blockDim.z)
constexpr int warpSize = 32;

BUILT_IN void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
BUILT_IN void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
BUILT_IN void __syncwarp(unsigned = ~0u) { __builtin_amdgcn_wave_barrier(); }
BUILT_IN void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

#define ATOMIC(name, built_in) template <class T, class U> \
  BUILT_IN T name(T* at, U value) { return built_in(at, T(value), __ATOMIC_RELAXED); }
ATOMIC(atomicAdd, __atomic_fetch_add)  ATOMIC(atomicSub, __atomic_fetch_sub)
ATOMIC(atomicMin, __atomic_fetch_min)  ATOMIC(atomicMax, __atomic_fetch_max)
ATOMIC(atomicAnd, __atomic_fetch_and)  ATOMIC(atomicOr, __atomic_fetch_or)
ATOMIC(atomicXor, __atomic_fetch_xor)  ATOMIC(atomicExch, __atomic_exchange_n)
template <class T, class U, class V>
BUILT_IN T atomicCAS(T* at, U expected, V value) {
  T seen = expected;
  __atomic_compare_exchange_n(at, &seen, T(value), false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return seen;
}
#define __nv_atomic_load_n(at, ...) __atomic_load_n(at, __ATOMIC_RELAXED)
#define __nv_atomic_store_n(at, value, ...) __atomic_store_n(at, value, __ATOMIC_RELAXED)

BUILT_IN int __syncthreads_count(int vote) {
  __shared__ int votes;
  votes = 0;
  __syncthreads();
  atomicAdd(&votes, vote != 0);
  __syncthreads();
  const int count = votes;
  __syncthreads();
  return count;
}
BUILT_IN int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
BUILT_IN int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }

BUILT_IN int lane_in_wavefront() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
template <class T>
BUILT_IN T __shfl_sync(unsigned, T value, int lane, int width = 32) {
  int words[(sizeof(T) + 3) / 4];
  __builtin_memcpy(words, &value, sizeof value);
  const int source = (lane_in_wavefront() & -width) | (lane & (width - 1));
  for (int& word : words) word = __builtin_amdgcn_ds_bpermute(4 * source, word);
  __builtin_memcpy(&value, words, sizeof value);
  return value;
}
#define SHUFFLE(name, step) template <class T> \
  BUILT_IN T name(unsigned mask, T value, int by, int width = 32) { \
    const int own = lane_in_wavefront() & (width - 1), other = own step by; \
    return __shfl_sync(mask, value, other >= 0 && other < width ? other : own, width); }
SHUFFLE(__shfl_up_sync, -)  SHUFFLE(__shfl_down_sync, +)  SHUFFLE(__shfl_xor_sync, ^)
BUILT_IN unsigned __ballot_sync(unsigned, int vote) {
  constexpr int not_equal = 33;
  return __builtin_amdgcn_uicmp(vote, 0, not_equal) >> (lane_in_wavefront() & 32);
}
BUILT_IN int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
BUILT_IN int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }
BUILT_IN unsigned __match_any_sync(unsigned mask, unsigned value) {
  unsigned same = 0;
  for (int lane = 0; lane < 32; ++lane) same |= unsigned{__shfl_sync(mask, value, lane) == value} << lane;
  return same & mask;
}
BUILT_IN unsigned __activemask() { return __ballot_sync(~0u, 1); }

template <class A, class B> BUILT_IN auto min(A a, B b) { return a < b ? a : b; }
template <class A, class B> BUILT_IN auto max(A a, B b) { return a > b ? a : b; }
BUILT_IN int abs(int x) { return x < 0 ? -x : x; }
BUILT_IN int __popc(unsigned x) { return __builtin_popcount(x); }
BUILT_IN int __ffs(int x) { return __builtin_ffs(x); }
BUILT_IN int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
BUILT_IN unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
BUILT_IN unsigned __byte_perm(unsigned low, unsigned high, unsigned s) {
  return __builtin_amdgcn_perm(high, low, (s & 7) | (s & 0x70) << 4 | (s & 0x700) << 8 | (s & 0x7000) << 12);
}
BUILT_IN int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
BUILT_IN unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
BUILT_IN float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
BUILT_IN float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
BUILT_IN float __fmul_rn(float a, float b) { return a * b; }
BUILT_IN float __fadd_rn(float a, float b) { return a + b; }
BUILT_IN long long clock64() { return __builtin_readcyclecounter(); }

// AMD has instructions for these. The rest are calls into its library, which is not linked.
#define INSTRUCTION(name) \
  BUILT_IN float name##f(float x) { return __builtin_##name##f(x); } \
  BUILT_IN double name(double x) { return __builtin_##name(x); }
INSTRUCTION(sqrt)  INSTRUCTION(fabs)  INSTRUCTION(floor)  INSTRUCTION(ceil)  INSTRUCTION(rint)
#define LIBRARY(name) NOT_LINKED float name##f(float x) { return x; } \
  NOT_LINKED double name(double x) { return x; } \
  BUILT_IN float __##name##f(float x) { return name##f(x); }
LIBRARY(sin)  LIBRARY(cos)  LIBRARY(tan)  LIBRARY(exp)  LIBRARY(log)  LIBRARY(log2)  LIBRARY(tanh)
LIBRARY(asin)  LIBRARY(acos)  LIBRARY(atan)  LIBRARY(exp2)  LIBRARY(log10)  LIBRARY(erf)  LIBRARY(cbrt)
NOT_LINKED float powf(float x, float) { return x; }
NOT_LINKED double pow(double x, double) { return x; }
template <class... Values> NOT_LINKED int printf(const char*, Values...) { return 0; }
NOT_LINKED void* malloc(size_t) { return nullptr; }
NOT_LINKED void free(void*) {}
NOT_LINKED void __assert_fail(const char*, const char*, unsigned, const char*) {}
BUILT_IN float __fdividef(float a, float b) { return a * __builtin_amdgcn_rcpf(b); }
BUILT_IN float rsqrtf(float x) { return __builtin_amdgcn_rsqf(x); }
BUILT_IN float fmaf(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
BUILT_IN float fminf(float a, float b) { return __builtin_fminf(a, b); }
BUILT_IN float fmaxf(float a, float b) { return __builtin_fmaxf(a, b); }

template <class T> BUILT_IN T __ldg(const T* at) { return *at; }
template <class T> BUILT_IN T __ldcs(const T* at) { return *at; }
template <class T> BUILT_IN void __stcs(T* at, T value) { *at = value; }
BUILT_IN void __pipeline_memcpy_async(void* to, const void* from, size_t bytes) { __builtin_memcpy(to, from, bytes); }
BUILT_IN void __pipeline_commit() {}
BUILT_IN void __pipeline_wait_prior(size_t) {}

struct __half {
  __half() = default;
  BUILT_IN __half(float number) : value(number) {}
  BUILT_IN operator float() const { return value; }
  _Float16 value;
};
struct alignas(4) __half2 { __half x, y; };
BUILT_IN __half __float2half(float x) { return x; }
BUILT_IN float __half2float(__half x) { return x; }
BUILT_IN __half2 __half2half2(__half x) { return {x, x}; }
BUILT_IN __half2 __float2half2_rn(float x) { return {x, x}; }
BUILT_IN __half2 __floats2half2_rn(float x, float y) { return {x, y}; }
BUILT_IN float __low2float(__half2 pair) { return pair.x; }
BUILT_IN float __high2float(__half2 pair) { return pair.y; }
BUILT_IN __half __hadd(__half a, __half b) { return a.value + b.value; }
BUILT_IN __half __hmul(__half a, __half b) { return a.value * b.value; }
BUILT_IN __half2 __hadd2(__half2 a, __half2 b) { return {__hadd(a.x, b.x), __hadd(a.y, b.y)}; }
BUILT_IN __half2 __hmul2(__half2 a, __half2 b) { return {__hmul(a.x, b.x), __hmul(a.y, b.y)}; }
BUILT_IN __half2 __hfma2(__half2 a, __half2 b, __half2 c) {
  a.x.value = a.x.value * b.x.value + c.x.value;
  a.y.value = a.y.value * b.y.value + c.y.value;
  return a;
}
// clang-format on

// The part of a row that a thread has no registers for. It waits in shared memory, which is used by
// no other thread, so it needs no barrier.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "partial.cuh"

// Up to Count vectors, Threads apart, of the `left` that the row still has.
template <int Count, int Threads>
struct Staged {
  int left;

  template <class Visit>
  __device__ void for_each(Visit visit) const {
    extern __shared__ float4 quads[];
#pragma unroll 2
    for (int i = 0; i < min(Count * Threads, left); i += Threads) visit(quads[i + threadIdx.x], i);
  }

  __device__ void start_loading(const float4* in) const {
    for_each([=](float4& quad, int i) { __pipeline_memcpy_async(&quad, &in[i], sizeof quad); });
    __pipeline_commit();
  }

  __device__ Partial added_to(Partial own) const {
    __pipeline_wait_prior(0);
    float larger = own.maximum;
    for_each(
        [&](float4 q, int) { larger = fmaxf(larger, fmaxf(fmaxf(q.x, q.y), fmaxf(q.z, q.w))); });
    const auto term = [=](float x) { return __expf(x - larger); };
    float sum = own.sum * term(own.maximum);
    for_each([&](float4 q, int) { sum += term(q.x) + term(q.y) + term(q.z) + term(q.w); });
    return {larger, sum};
  }

  __device__ void write(float4* out, Partial whole) const {
    const auto result = [=, inverse = 1 / whole.sum](float x) {
      return __expf(x - whole.maximum) * inverse;
    };
    for_each([=](float4 q, int i) {
      out[i] = {result(q.x), result(q.y), result(q.z), result(q.w)};
    });
  }
};

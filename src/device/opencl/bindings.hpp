// Khronos's C++ bindings, with each function that they call looked up when it is first needed.
// Linking the library instead would keep gpulab from starting where there is none.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/opencl.h>

#include <algorithm>
#include <array>

namespace gpulab::opencl {

// Throws a MachineError if there is no OpenCL library.
void* look_up(const char* name);

// A string that can be a template's argument.
struct Name {
  template <std::size_t Size>
  constexpr Name(const char (&text)[Size]) {  // NOLINT(modernize-avoid-c-arrays)
    std::copy_n(text, Size, letters.begin());
  }

  std::array<char, 40> letters{};
};

template <class Signature, Name Symbol>
struct Lazy;

template <class Result, class... Args, Name Symbol>
struct Lazy<Result(Args...), Symbol> {
  static Result call(Args... arguments) {
    static void* const function = look_up(Symbol.letters.data());
    return reinterpret_cast<Result (*)(Args...)>(function)(arguments...);
  }
};

}  // namespace gpulab::opencl

#define GPULAB_LAZY(function) gpulab::opencl::Lazy<decltype(::function), #function>::call
#define clBuildProgram GPULAB_LAZY(clBuildProgram)
#define clCreateBuffer GPULAB_LAZY(clCreateBuffer)
#define clCreateCommandQueue GPULAB_LAZY(clCreateCommandQueue)
#define clCreateContext GPULAB_LAZY(clCreateContext)
#define clCreateKernel GPULAB_LAZY(clCreateKernel)
#define clCreateProgramWithSource GPULAB_LAZY(clCreateProgramWithSource)
#define clCreateSubBuffer GPULAB_LAZY(clCreateSubBuffer)
#define clEnqueueFillBuffer GPULAB_LAZY(clEnqueueFillBuffer)
#define clEnqueueNDRangeKernel GPULAB_LAZY(clEnqueueNDRangeKernel)
#define clEnqueueReadBuffer GPULAB_LAZY(clEnqueueReadBuffer)
#define clEnqueueWriteBuffer GPULAB_LAZY(clEnqueueWriteBuffer)
#define clFinish GPULAB_LAZY(clFinish)
#define clFlush GPULAB_LAZY(clFlush)
#define clGetDeviceIDs GPULAB_LAZY(clGetDeviceIDs)
#define clGetDeviceInfo GPULAB_LAZY(clGetDeviceInfo)
#define clGetEventInfo GPULAB_LAZY(clGetEventInfo)
#define clGetEventProfilingInfo GPULAB_LAZY(clGetEventProfilingInfo)
#define clGetPlatformIDs GPULAB_LAZY(clGetPlatformIDs)
#define clGetPlatformInfo GPULAB_LAZY(clGetPlatformInfo)
#define clGetProgramBuildInfo GPULAB_LAZY(clGetProgramBuildInfo)
#define clGetProgramInfo GPULAB_LAZY(clGetProgramInfo)
#define clReleaseCommandQueue GPULAB_LAZY(clReleaseCommandQueue)
#define clReleaseContext GPULAB_LAZY(clReleaseContext)
#define clReleaseDevice GPULAB_LAZY(clReleaseDevice)
#define clReleaseEvent GPULAB_LAZY(clReleaseEvent)
#define clReleaseKernel GPULAB_LAZY(clReleaseKernel)
#define clReleaseMemObject GPULAB_LAZY(clReleaseMemObject)
#define clReleaseProgram GPULAB_LAZY(clReleaseProgram)
#define clRetainCommandQueue GPULAB_LAZY(clRetainCommandQueue)
#define clRetainContext GPULAB_LAZY(clRetainContext)
#define clRetainDevice GPULAB_LAZY(clRetainDevice)
#define clRetainEvent GPULAB_LAZY(clRetainEvent)
#define clRetainKernel GPULAB_LAZY(clRetainKernel)
#define clRetainMemObject GPULAB_LAZY(clRetainMemObject)
#define clRetainProgram GPULAB_LAZY(clRetainProgram)
#define clSetKernelArg GPULAB_LAZY(clSetKernelArg)

#include <CL/opencl.hpp>

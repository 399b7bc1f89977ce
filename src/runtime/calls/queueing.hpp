// Calls that put work in a stream, for those that put the same work in a graph.
#pragma once

#include "runtime/calls/table.hpp"
#include "runtime/copying.hpp"

namespace gpulab::runtime {

void launch_as(Runtime& runtime, Address stub, const Configuration& configuration,
               Address arguments, bool is_cooperative);
void copy_3d(Runtime& runtime, Pointer<cudaMemcpy3DParms> parameters, Address stream);
void call_in_stream(Runtime& runtime, Address in, Address function, const Values& arguments);

}  // namespace gpulab::runtime

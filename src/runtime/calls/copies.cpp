// Copies and fills, of plain and pitched memory, of variables and of arrays.
#include "runtime/calls/queueing.hpp"

namespace gpulab::runtime {
namespace {

// Each call has a twin that takes a stream after the same arguments.
Waits waits_in(const Runtime& runtime) {
  const std::string& call = runtime.call.name;
  return call.ends_with("Async") || call.starts_with("cudaGraph") ? Waits::no : Waits::yes;
}

void copy_box(Runtime& runtime, Side to, Side from, Box box, cudaMemcpyKind kind, Address stream) {
  copy(runtime, to, from, box, kind, runtime.stream(stream), waits_in(runtime));
}

Side side_in(Runtime& runtime, Address handle, cudaPos at) {
  const CudaArray& array = runtime.arrays.at(handle);
  const Index pitch = array.extent.width * array.texel_bytes();
  const Index slice_pitch = pitch * std::max<Index>(1, array.extent.height);
  return {array.start + at.x + at.y * pitch + at.z * slice_pitch, pitch, slice_pitch};
}

Side side_in(cudaPitchedPtr memory, cudaPos at) {
  const auto pitch = static_cast<Index>(memory.pitch);
  const auto slice_pitch = static_cast<Index>(memory.pitch * memory.ysize);
  return {reinterpret_cast<Address>(memory.ptr) + at.x + at.y * pitch + at.z * slice_pitch, pitch,
          slice_pitch};
}

Box box_of(cudaExtent extent, Index element_bytes) {
  return {static_cast<Index>(extent.width) * element_bytes, static_cast<Index>(extent.height),
          static_cast<Index>(extent.depth)};
}

}  // namespace

// Where an array takes part, widths and its own positions count its elements.
void copy_3d(Runtime& runtime, Pointer<cudaMemcpy3DParms> parameters, Address stream) {
  const cudaMemcpy3DParms p = parameters.get(runtime);
  Index element_bytes = 1;
  const auto side = [&](cudaArray_t array, cudaPitchedPtr memory, cudaPos at) {
    if (array == nullptr) return side_in(memory, at);
    const auto handle = reinterpret_cast<Address>(array);
    element_bytes = runtime.arrays.at(handle).texel_bytes();
    return side_in(runtime, handle, {at.x * element_bytes, at.y, at.z});
  };
  const Side to = side(p.dstArray, p.dstPtr, p.dstPos);
  const Side from = side(p.srcArray, p.srcPtr, p.srcPos);
  copy_box(runtime, to, from, box_of(p.extent, element_bytes), p.kind, stream);
}

void add_copy_calls(CallTable& table) {
  using Kind = cudaMemcpyKind;
  table.add("cudaMemcpy cudaMemcpyAsync",
            [](Runtime& runtime, Address to, Address from, Index bytes, Kind kind, Address stream) {
              copy_box(runtime, {to}, {from}, {bytes}, kind, stream);
            });
  table.add("cudaMemcpy2D cudaMemcpy2DAsync",
            [](Runtime& runtime, Address to, Index to_pitch, Address from, Index from_pitch,
               Index width, Index height, Kind kind, Address stream) {
              copy_box(runtime, {to, to_pitch}, {from, from_pitch}, {width, height}, kind, stream);
            });
  table.add("cudaMemcpy3D cudaMemcpy3DAsync", copy_3d);

  table.add("cudaMemcpyToSymbol cudaMemcpyToSymbolAsync",
            [](Runtime& runtime, Address symbol, Address from, Index bytes, Index offset, Kind kind,
               Address stream) {
              copy_box(runtime, {runtime.modules.variable(symbol).start + offset}, {from}, {bytes},
                       kind, stream);
            });
  table.add("cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync",
            [](Runtime& runtime, Address to, Address symbol, Index bytes, Index offset, Kind kind,
               Address stream) {
              copy_box(runtime, {to}, {runtime.modules.variable(symbol).start + offset}, {bytes},
                       kind, stream);
            });
  table.add("cudaGetSymbolAddress", [](Runtime& runtime, Pointer<Address> address, Address symbol) {
    address.set(runtime, runtime.modules.variable(symbol).start);
  });
  table.add("cudaGetSymbolSize", [](Runtime& runtime, Pointer<Index> size, Address symbol) {
    size.set(runtime, runtime.modules.variable(symbol).bytes);
  });

  table.add("cudaMemcpyToArray cudaMemcpyToArrayAsync",
            [](Runtime& runtime, Address array, std::size_t x, std::size_t y, Address from,
               Index bytes, Kind kind, Address stream) {
              copy_box(runtime, side_in(runtime, array, {x, y, 0}), {from}, {bytes}, kind, stream);
            });
  table.add("cudaMemcpy2DToArray cudaMemcpy2DToArrayAsync",
            [](Runtime& runtime, Address array, std::size_t x, std::size_t y, Address from,
               Index pitch, Index width, Index height, Kind kind, Address stream) {
              copy_box(runtime, side_in(runtime, array, {x, y, 0}), {from, pitch}, {width, height},
                       kind, stream);
            });
  table.add("cudaMemcpy2DFromArray cudaMemcpy2DFromArrayAsync",
            [](Runtime& runtime, Address to, Index pitch, Address array, std::size_t x,
               std::size_t y, Index width, Index height, Kind kind, Address stream) {
              copy_box(runtime, {to, pitch}, side_in(runtime, array, {x, y, 0}), {width, height},
                       kind, stream);
            });

  table.add("cudaMemset cudaMemsetAsync",
            [](Runtime& runtime, Address to, int value, Index bytes, Address stream) {
              fill(runtime, {to}, {bytes}, value, runtime.stream(stream), waits_in(runtime));
            });
  table.add("cudaMemset2D cudaMemset2DAsync", [](Runtime& runtime, Address to, Index pitch,
                                                 int value, Index width, Index height,
                                                 Address stream) {
    fill(runtime, {to, pitch}, {width, height}, value, runtime.stream(stream), waits_in(runtime));
  });
  table.add("cudaMemset3D cudaMemset3DAsync",
            [](Runtime& runtime, cudaPitchedPtr to, int value, cudaExtent extent, Address stream) {
              fill(runtime, side_in(to, {}), box_of(extent, 1), value, runtime.stream(stream),
                   waits_in(runtime));
            });
}

}  // namespace gpulab::runtime

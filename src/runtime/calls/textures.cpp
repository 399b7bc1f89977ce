// Arrays and texture objects.
#include "runtime/calls/table.hpp"

namespace gpulab::runtime {
namespace {

using emulator::Texture;

void allocate_array(Runtime& runtime, Pointer<Address> handle,
                    Pointer<cudaChannelFormatDesc> format, cudaExtent extent) {
  CudaArray array{0, format.get(runtime), extent};
  const Index bytes = array.texel_bytes() * extent.width * std::max<Index>(1, extent.height) *
                      std::max<Index>(1, extent.depth);
  require(bytes > 0, cudaErrorInvalidValue, "the array would be empty");
  const Call& call = runtime.call;
  array.start =
      runtime.allocations
          .allocate(MemoryKind::device, name_in(runtime.sources.text_at(call.site), call.name),
                    bytes, call.site)
          .start;
  handle.set(runtime, runtime.arrays.add(array));
}

void free_array(Runtime& runtime, Address handle) {
  if (handle == 0) return;
  Allocation& memory = *runtime.holder_of(runtime.arrays.at(handle).start, 0, "frees");
  runtime.wait_for_device();
  runtime.release(memory);
  runtime.arrays.remove(handle);
}

Texture texture_over(void* start, cudaChannelFormatDesc format, Dim3 extent) {
  const int channels = (format.x + format.y + format.z + format.w) / std::max(1, format.x);
  require(
      format.f <= cudaChannelFormatKindFloat && format.x >= 8 && format.x <= 32 && channels != 3,
      cudaErrorInvalidChannelDescriptor,
      "a texel has 1, 2 or 4 channels, of 8, 16 or 32 bits each");
  return {.texels = reinterpret_cast<Address>(start),
          .extent = extent,
          .pitch = extent.x * channels * format.x / 8,
          .channels = channels,
          .channel_bytes = format.x / 8,
          .channel = static_cast<Texture::Channel>(format.f)};
}

Texture texture_over(Runtime& runtime, const cudaResourceDesc& resource) {
  if (resource.resType == cudaResourceTypeLinear) {
    const auto& linear = resource.res.linear;
    Texture texture = texture_over(linear.devPtr, linear.desc, 1);
    texture.extent = linear.sizeInBytes / texture.texel_bytes();
    return texture;
  }
  if (resource.resType == cudaResourceTypePitch2D) {
    const auto& plane = resource.res.pitch2D;
    require(plane.pitchInBytes % 32 == 0, cudaErrorInvalidValue,
            "the pitch must be a multiple of 32 bytes, as from cudaMallocPitch");
    Texture texture = texture_over(plane.devPtr, plane.desc, Dim3(plane.width, plane.height));
    texture.pitch = plane.pitchInBytes;
    return texture;
  }
  const CudaArray& array = runtime.arrays.at(reinterpret_cast<Address>(resource.res.array.array));
  const cudaExtent& size = array.extent;
  return texture_over(
      reinterpret_cast<void*>(array.start), array.format,
      Dim3(size.width, std::max<Index>(1, size.height), std::max<Index>(1, size.depth)));
}

void create_texture(Runtime& runtime, Pointer<Address> handle, Pointer<cudaResourceDesc> resource,
                    Pointer<cudaTextureDesc> description) {
  Texture texture = texture_over(runtime, resource.get(runtime));
  require(runtime.holder_of(texture.texels, 0, "reads") != nullptr, cudaErrorInvalidValue,
          "a texture cannot lie in the host's memory");
  const cudaTextureDesc how = description.get(runtime);
  std::ranges::transform(how.addressMode, texture.edges.begin(),
                         [](auto mode) { return static_cast<Texture::Edge>(mode); });
  std::ranges::copy(how.borderColor, texture.border.begin());
  texture.interpolates = how.filterMode == cudaFilterModeLinear;
  texture.has_normalised_coordinates = how.normalizedCoords != 0;
  texture.reads_as_fraction = how.readMode == cudaReadModeNormalizedFloat;
  require(!texture.interpolates || texture.channel == Texture::Channel::real ||
              texture.reads_as_fraction,
          cudaErrorInvalidFilterSetting, "only floats can be interpolated");
  handle.set(runtime, runtime.textures.add(texture));
}

}  // namespace

void add_texture_calls(CallTable& table) {
  table.add("cudaCreateChannelDesc",
            [](Runtime&, int x, int y, int z, int w, cudaChannelFormatKind kind) {
              return cudaChannelFormatDesc{x, y, z, w, kind};
            });
  table.add("cudaMalloc3DArray", allocate_array);
  table.add("cudaMallocArray",
            [](Runtime& runtime, Pointer<Address> handle, Pointer<cudaChannelFormatDesc> format,
               std::size_t width, std::size_t height) {
              allocate_array(runtime, handle, format, {width, height, 0});
            });
  table.add("cudaFreeArray", free_array);
  table.add("cudaCreateTextureObject", create_texture);
  table.add("cudaDestroyTextureObject", [](Runtime& runtime, Address handle) {
    if (handle != 0) runtime.textures.remove(handle);
  });
}

}  // namespace gpulab::runtime

#include "baselines/cudnn.hpp"

#include "baselines/library.hpp"

namespace gpulab::baselines {
namespace {

// cuDNN's own numbers, so that gpulab builds without its headers.
constexpr int tensor_nchw = 0, data_float = 0, softmax_accurate = 1, softmax_mode_instance = 0;

const Library& cudnn() {
  static const Library library{toolkit::load_library(
      "libcudnn.so.9", "libcudnn_graph.so.9",
      "install cuDNN 9, which is no part of the CUDA toolkit. If it came with PyTorch, add the "
      "folder nvidia/cudnn/lib of Python's packages to LD_LIBRARY_PATH")};
  return library;
}

}  // namespace

void load_cudnn() { cudnn(); }

void softmax(std::span<const float> in, std::span<float> out, Index cols, Stream stream) {
  static const Object context = cudnn().make("cudnnCreate", "cudnnDestroy");
  const Object shape = cudnn().make("cudnnCreateTensorDescriptor", "cudnnDestroyTensorDescriptor");
  const float keep_all = 1, keep_none = 0;
  cudnn().call("cudnnSetStream", context.get(), stream);
  cudnn().call("cudnnSetTensor4dDescriptor", shape.get(), tensor_nchw, data_float,
               static_cast<int>(std::ssize(in) / cols), static_cast<int>(cols), 1, 1);
  cudnn().call("cudnnSoftmaxForward", context.get(), softmax_accurate, softmax_mode_instance,
               &keep_all, shape.get(), in.data(), &keep_none, shape.get(), out.data());
}

}  // namespace gpulab::baselines

#include "device/cuda/cuda_host.hpp"

#include "core/error.hpp"
#include "os/host.hpp"
#include "results/timing.hpp"

namespace gpulab::cuda {
namespace {

class CudaHost final : public Host {
 public:
  explicit CudaHost(Launcher& launcher) : launcher_(launcher) {}

  Stream stream() override { return launcher_.stream(); }
  gpulab::OwnedStream make_stream() override { return cuda::make_stream(); }
  gpulab::Event make_event() override { return cuda::make_event(); }

  void copy(Stream stream, float* to, const float* from, Index count) override {
    check(cudaMemcpyAsync(to, from, count * sizeof(float), cudaMemcpyDefault, stream));
  }

  void prefetch(Stream stream, std::span<const float> unified, Processor to) override {
    cudaMemLocation location{to == Processor::gpu ? cudaMemLocationTypeDevice
                                                  : cudaMemLocationTypeHost};
    check(cudaGetDevice(&location.id));
#if CUDART_VERSION >= 13000
    check(cudaMemPrefetchAsync(unified.data(), unified.size_bytes(), location, 0, stream));
#else
    check(cudaMemPrefetchAsync_v2(unified.data(), unified.size_bytes(), location, 0, stream));
#endif
  }

  void use(std::span<const float> data) override {
    constexpr std::size_t page = 4096 / sizeof(float);
    const volatile float* const words = data.data();
    for (std::size_t i = 0; i < data.size(); i += page)
      [[maybe_unused]] const float word = words[i];
  }

  CUtensorMap tensor_map(const BoxedMatrix& boxed) override {
    // The function is the driver's, which gpulab does not link.
    void* encode = nullptr;
    check(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000,
                                           cudaEnableDefault));

    const auto row_bytes = static_cast<cuuint64_t>(boxed.element_bytes * boxed.pitch);
    const std::array size{static_cast<cuuint64_t>(boxed.cols), static_cast<cuuint64_t>(boxed.rows)};
    const std::array box{static_cast<unsigned>(128 / boxed.element_bytes), boxed.box_rows};
    const std::array steps{1U, 1U};
    const auto type = boxed.element_bytes == 2 ? CU_TENSOR_MAP_DATA_TYPE_FLOAT16
                                               : CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
    CUtensorMap map{};
    const CUresult status = reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(encode)(
        &map, type, 2, boxed.matrix, size.data(), &row_bytes, box.data(), steps.data(),
        CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    if (status != CUDA_SUCCESS)
      throw MachineError("cuTensorMapEncodeTiled failed with status {}", static_cast<int>(status));
    return map;
  }

  void wait_for(Stream stream) override { check(cudaStreamSynchronize(stream)); }

  void record(const gpulab::Event& event, Stream stream) override {
    check(cudaEventRecord(event.get(), stream));
  }

  void make_wait(Stream stream, const gpulab::Event& event) override {
    check(cudaStreamWaitEvent(stream, event.get()));
  }

  double microseconds(const gpulab::Event& from, const gpulab::Event& to) override {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, from.get(), to.get()));
    return 1e3 * milliseconds;
  }

  HostCode capture(const HostCode& queue) override {
    // A relaxed capture lets a kernel be loaded as it goes.
    check(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed));
    queue(*this);
    cudaGraph_t plan = nullptr;
    check(cudaStreamEndCapture(stream(), &plan));
    const Owned<cudaGraph_t, cudaGraphDestroy> owner(plan);
    cudaGraphExec_t made = nullptr;
    check(cudaGraphInstantiate(&made, plan));
    return [graph = std::shared_ptr<CUgraphExec_st>(made, cudaGraphExecDestroy)](Host& host) {
      check(cudaGraphLaunch(graph.get(), host.stream()));
    };
  }

  double microseconds_of(const HostCode& calls) override {
    std::vector<double> samples;
    while (samples.size() < 3) {
      samples.push_back(microseconds_taken([&] { calls(*this); }));
      wait_for(stream());
    }
    return summarise(samples).median;
  }

 private:
  void launch_with(Stream stream, const LaunchShape& shape, void** arguments) override {
    launcher_.launch(shape, arguments, stream);
  }

  Launcher& launcher_;
};

}  // namespace

void run_host_code(const HostCode& code, Launcher& launcher) {
  CudaHost host(launcher);
  code(host);
  check(cudaGetLastError());
}

}  // namespace gpulab::cuda

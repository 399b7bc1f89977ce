// A Host that runs nothing, and writes each call down as the line of CUDA that it stands for.
#pragma once

#include <fmt/format.h>

#include "lab_api/steps.hpp"
#include "runner/standalone/arrays.hpp"

namespace gpulab::standalone {

class CallWriter final : public Host {
 public:
  explicit CallWriter(Arrays& arrays) : arrays_(arrays) {}

  void write(const Step& step);

  // With repeated lines as loops.
  Lines calls() const;
  const Lines& release() const { return release_; }
  const std::vector<Kernel>& kernels() const { return kernels_; }
  bool makes_tensor_maps() const { return maps_ > 0; }

  Stream stream() override { return stream_; }
  OwnedStream make_stream() override;
  Event make_event() override;
  void copy(Stream stream, float* to, const float* from, Index count) override;
  void prefetch(Stream stream, std::span<const float> unified, Processor to) override;
  void use(std::span<const float> /*data*/) override {}
  void wait_for(Stream stream) override;
  void record(const Event& event, Stream stream) override;
  void make_wait(Stream stream, const Event& event) override;
  double microseconds(const Event& /*from*/, const Event& /*to*/) override { return 0; }
  HostCode capture(const HostCode& queue) override;
  CUtensorMap tensor_map(const BoxedMatrix& boxed) override;
  double microseconds_of(const HostCode& /*calls*/) override { return 0; }

 private:
  void launch_with(Stream stream, const LaunchShape& shape, void** arguments) override;
  std::string argument_text(const ptx::Variable& parameter, const std::string& type,
                            const void* value);
  std::string pointer_to(const void* address) {
    return arrays_.pointer_to(reinterpret_cast<Address>(address));
  }

  template <class... Args>
  void add(fmt::format_string<Args...> format, Args&&... arguments) {
    lines_.push_back(fmt::format(format, std::forward<Args>(arguments)...));
  }

  Arrays& arrays_;
  Lines lines_, release_;
  std::vector<Kernel> kernels_;
  Stream stream_ = nullptr;
  // A handle is its number, counted from 1.
  std::uintptr_t streams_ = 0, events_ = 0, maps_ = 0;
};

}  // namespace gpulab::standalone

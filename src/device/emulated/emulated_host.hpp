// Carries out a pass's calls at once, and works out when a GPU would.
#pragma once

#include "device/emulated/pass.hpp"
#include "timing/schedule.hpp"

namespace gpulab {

class EmulatedHost final : public Host {
 public:
  EmulatedHost(EmulatedGpu& gpu, Depth depth, const Watch& watch,
               const std::optional<TraceRequest>& trace)
      : gpu_(gpu),
        timings_(gpu.model.timings),
        pass_(gpu, depth, watch, trace),
        clock_(watch.clock) {}

  Stream stream() override { return nullptr; }
  OwnedStream make_stream() override;
  Event make_event() override;
  void copy(Stream stream, float* to, const float* from, Index count) override;
  void prefetch(Stream stream, std::span<const float> unified, Processor to) override;
  void use(std::span<const float> data) override;
  void wait_for(Stream stream) override;
  void record(const Event& event, Stream stream) override;
  void make_wait(Stream stream, const Event& event) override;
  double microseconds(const Event& from, const Event& to) override;
  HostCode capture(const HostCode& queue) override;
  CUtensorMap tensor_map(const BoxedMatrix& boxed) override;
  double microseconds_of(const HostCode& calls) override;

  void launch(Stream stream, const KernelLaunch& launch);
  void fill(Address buffer, Index words, std::uint32_t word);
  Analysis finish();

 private:
  void launch_with(Stream stream, const LaunchShape& shape, void** arguments) override;
  timing::Stream& scheduled(Stream stream);
  void queue(Stream stream, timing::Engine engine, double microseconds);
  void spend_on_host(Bottleneck spent_on, double microseconds);
  // Gives the time that it takes, which is none unless that is unified memory of the other's.
  double migrate(Address address, Processor to, double gbs);

  EmulatedGpu& gpu_;
  const Timings& timings_;
  Pass pass_;
  Clock clock_;
  timing::Schedule schedule_;
  std::map<Stream, timing::Stream*> streams_;
  timing::Forecast forecast_;
  bool is_in_graph_ = false;
  bool has_launched_ = false;
};

}  // namespace gpulab

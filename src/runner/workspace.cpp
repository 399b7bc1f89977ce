#include "runner/workspace.hpp"

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/random.hpp"
#include "os/host.hpp"
#include "os/huge_pages.hpp"
#include "os/parallel.hpp"

namespace gpulab {
namespace {

void require_room(Index needed, Index free, std::string_view place) {
  if (needed <= free) return;
  throw TooLarge("this size needs {} of memory, but {} has {} free; choose a smaller size",
                 format_bytes(static_cast<double>(needed)), place,
                 format_bytes(static_cast<double>(free)));
}

void require_room(const std::deque<BufferSpec>& buffers, Index trials, const Device& device) {
  Index on_device = 0;
  Index on_host = 0;
  Index unified = 0;
  for (const BufferSpec& spec : buffers) {
    const Index bytes = spec.layout.bytes();
    (spec.layout.memory == Memory::device ? on_device : on_host) +=
        bytes * (spec.is_read_only() ? trials : 1);
    if (spec.generate && spec.has_host_copy) on_host += bytes * trials;
    if (spec.reference || spec.may_change) on_host += bytes;
    unified += spec.layout.memory == Memory::unified ? bytes : 0;
  }
  if (unified > device.free_bytes() / 2) {
    throw MachineError(
        "{} of unified memory is more than half of the GPU's free {}, and oversubscribing it can "
        "hang a GPU; choose a smaller size",
        format_bytes(static_cast<double>(unified)),
        format_bytes(static_cast<double>(device.free_bytes())));
  }
  require_room(on_device, device.free_bytes(), "the " + device.info().name());
  require_room(on_host, free_host_bytes(), "the host");
}

std::string describe(const Verdict& verdict, const BufferLayout& layout, Trial trial) {
  const Mismatch& first = verdict.mismatches.front();
  if (first.is_past_the_end) {
    return fmt::format("{}[{}] was written, but the list ends before it", layout.name, first.index);
  }
  std::string text = fmt::format(
      "{}[{}] {}, but should be {:.10g}", layout.name, first.index,
      first.is_unwritten() ? "was never written" : fmt::format("is {:.10g}", first.actual),
      first.expected.value);
  if (!first.is_unwritten() && first.expected.tolerance > 0)
    text += fmt::format(" within {:.2g}", first.expected.tolerance);
  if (trial == Trial::exact) text += ", on whole numbers that need no rounding";
  if (verdict.wrong > 1) text += fmt::format("; {} of {} are wrong", verdict.wrong, layout.count);
  return text;
}

}  // namespace

// By name, so that declaring another buffer does not change this one's data.
std::uint64_t seed_of(const BufferSpec& spec, std::uint64_t seed, Trial trial) {
  for (const char letter : spec.layout.name) seed = random_bits(seed, letter);
  return random_bits(seed, static_cast<std::uint64_t>(trial));
}

Workspace::Workspace(std::deque<BufferSpec>& buffers, const std::vector<Trial>& trials,
                     std::uint64_t seed, Device& device)
    : device_(device) {
  require_room(buffers, std::ssize(trials), device);
  for (BufferSpec& spec : buffers) {
    spec.layout.is_read_only = spec.is_read_only();
    std::shared_ptr<DeviceMemory> memory;
    for (const Trial trial : trials) {
      if (!memory || spec.is_read_only())
        memory = std::make_shared<DeviceMemory>(device, spec.layout);
      Placement placement{
          .spec = &spec, .trial = trial, .seed = seed_of(spec, seed, trial), .memory = memory};
      if (spec.generate && spec.has_host_copy)
        placement.host = generate(placement, 0, spec.layout.count);
      if (spec.is_read_only()) {
        upload(placement);
        placement.fingerprint = device.fingerprint(memory->address(), spec.layout.bytes());
      }
      placements_[trial].push_back(std::move(placement));
    }
  }
}

void Workspace::prepare(Trial trial) {
  for (const Placement& placement : placements_[trial]) {
    BufferSpec& spec = *placement.spec;
    spec.host = placement.host.get();
    spec.address = placement.memory->address();
    if (!spec.generate) {
      device_.poison(spec.address, spec.layout.bytes());
    } else if (!spec.is_read_only()) {
      upload(placement);
    }
  }
}

void Workspace::judge(Trial trial, Judgement& judgement) {
  for (Placement& placement : placements_[trial]) {
    const BufferSpec& spec = *placement.spec;
    if (!spec.reference && !spec.is_read_only()) continue;

    const std::uint64_t fingerprint = device_.fingerprint(spec.address, spec.layout.bytes());
    if (spec.reference) {
      const Verdict verdict = check_output(placement, fingerprint);
      if (verdict.wrong > 0 && !judgement.failure) {
        judgement.failure = {FailCause::wrong_output, describe(verdict, spec.layout, trial)};
        judgement.culprit = spec.layout;
        judgement.mismatches = verdict.mismatches;
      }
      if (!judgement.verdict) judgement.verdict.emplace();
      judgement.verdict->merge(verdict);
    } else if (fingerprint != placement.fingerprint) {
      judgement.failure = {FailCause::changed_input,
                           "a kernel changed its input, " + spec.layout.name};
      judgement.culprit = spec.layout;
      judgement.mismatches.clear();
      upload(placement);  // The next variant must not suffer for it.
    }
  }
}

Workspace::HostMemory Workspace::host_memory(Index bytes) {
  HostMemory memory(new std::byte[bytes]);
  prefer_huge_pages({memory.get(), static_cast<std::size_t>(bytes)});
  return memory;
}

Workspace::HostMemory Workspace::generate(const Placement& placement, Index first, Index count) {
  const Index width = placement.spec->layout.element_bytes;
  HostMemory data = host_memory(count * width);
  parallel_for(count, 1 << 16, [&](Index begin, Index end) {
    placement.spec->generate(first + begin, {&data[begin * width], &data[end * width]},
                             placement.seed, placement.trial);
  });
  return data;
}

void Workspace::upload(const Placement& placement) {
  const BufferLayout& layout = placement.spec->layout;
  const auto write = [&](const HostMemory& data, Index first, Index count) {
    device_.write(placement.memory->address() + first * layout.element_bytes,
                  {data.get(), static_cast<std::size_t>(count * layout.element_bytes)});
  };
  if (placement.host) return write(placement.host, 0, layout.count);
  constexpr Index at_a_time = 1 << 22;
  for (Index first = 0; first < layout.count; first += at_a_time) {
    const Index count = std::min(at_a_time, layout.count - first);
    write(generate(placement, first, count), first, count);
  }
}

Verdict Workspace::check_output(Placement& placement, std::uint64_t fingerprint) {
  if (const auto known = placement.verdicts.find(fingerprint); known != placement.verdicts.end()) {
    return known->second;
  }
  const BufferSpec& spec = *placement.spec;
  if (!placement.checker) placement.checker = spec.reference(placement.trial);

  const HostMemory copy = host_memory(spec.layout.bytes());
  const std::span<std::byte> actual(copy.get(), spec.layout.bytes());
  device_.read(spec.address, actual);
  return placement.verdicts[fingerprint] = placement.checker(actual);
}

}  // namespace gpulab

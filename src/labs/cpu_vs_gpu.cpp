#include "baselines/cpu.hpp"
#include "lab_api/figures/curves.hpp"
#include "labs/multiply_add.hpp"
#include "os/host.hpp"

namespace gpulab::labs {
namespace {

constexpr Index heavy_steps = 4096;

struct Arrays {
  Buffer<float> in, out;
};

// Steps on each of n elements, or else one chain of n steps.
struct Task {
  Index n;
  Index steps;
  bool is_serial;

  Index elements(Index size) const { return is_serial ? 1 : size; }

  Arrays arrays(Variant& v, Memory memory) const {
    const auto in = v.input("in", elements(n), multiply_add::input);
    // Not a call to the baseline, whose own result is checked against this.
    const auto chain = [=, length = n] {
      auto x = static_cast<std::uint32_t>(in[0]);
      for (Index step = 0; step < length; ++step) {
        x ^= x << 13;
        x ^= x >> 17;
        x ^= x << 5;
      }
      return std::vector{static_cast<float>(x)};
    };
    const auto out = is_serial ? v.output<float>("out", 1, chain)
                               : v.output<float>("out", n, multiply_add::expected(in, steps));
    return {in.kept_in(memory), out.kept_in(memory)};
  }

  void on_cpu(Arrays host, Index size) const {
    if (is_serial) {
      *host.out.data() = baselines::xorshift(*host.in.data(), size);
    } else {
      baselines::multiply_add(host.in.span().first(size), host.out.span(), multiply_add::multiplier,
                              steps);
    }
  }

  void on_gpu(Variant& v, Arrays device) const {
    if (!is_serial) return multiply_add::launch(v, device.in, device.out, steps);
    v.launch(v.kernel("xorshift"), 1, 1, device.in, device.out, n);
  }

  // The same in place, for host code.
  using Queue = std::function<void(Host&, float* data, Index size)>;
  Queue declare(Variant& v) const {
    if (!is_serial) {
      return [kernel = multiply_add::Launcher(v, n), each = steps](Host& host, float* data,
                                                                   Index size) {
        kernel(host, host.stream(), data, data, size, each);
      };
    }
    const Kernel kernel = v.kernel("xorshift");
    v.declare(kernel, 1, 1);
    return [=](Host& host, float* data, Index size) {
      host.launch(host.stream(), {kernel, 1, 1}, data, data, size);
    };
  }
};

using TimeAtSize = std::function<double(Index size)>;

// The break-even size is the smallest from which the GPU wins at every larger one.
void find_break_even(Index n, const TimeAtSize& cpu, const TimeAtSize& gpu, Review& review) {
  constexpr double long_enough_us = 30e3;  // Both lines are straight by then, and cross no more.
  Curves curves;
  Index break_even = 0;
  double on_cpu = 0;
  for (int halvings = std::bit_width<std::uint64_t>(n / 32);
       halvings >= 0 && on_cpu < long_enough_us; --halvings) {
    const Index size = n >> halvings;
    on_cpu = cpu(size);
    const double on_gpu = gpu(size);
    curves.add("cpu", static_cast<double>(size), on_cpu);
    curves.add("with-transfers", static_cast<double>(size), on_gpu);
    break_even = on_cpu < on_gpu ? 0 : break_even == 0 ? size : break_even;
  }
  if (review.result().estimate() != nullptr)
    review.note("the CPU's curve was measured, and the other is an estimate");
  review.draw(curves.figure("Microseconds against size", "n"));
  if (break_even == 0)
    return review.note("the CPU still wins at this size, so it has no break-even");
  review.metric("break_even", static_cast<double>(break_even), "elements");
}

}  // namespace

void cpu_vs_gpu(Lab& lab) {
  const Index n = lab.integer("n");
  const std::string work = lab.choice("work");
  const Task task{n, work == "heavy" ? heavy_steps : 1, work == "serial"};
  lab.work({.flops = task.is_serial ? 0 : 2 * n * task.steps, .has_peak = false});

  lab.variant("cpu", [=](Variant& v) {
    const Arrays host = task.arrays(v, Memory::pageable);
    v.run_on_host([=](Host&) { task.on_cpu(host, n); });
    v.review([=](Review& review) {
      review.count("cpu_threads", task.is_serial ? 1 : baselines::cpu_threads());
    });
  });

  lab.variant("kernel", [=](Variant& v) { task.on_gpu(v, task.arrays(v, Memory::device)); });

  lab.variant("with-transfers", [=](Variant& v) {
    const Arrays own = task.arrays(v, Memory::pageable);
    const auto on_device = v.scratch<float>("on_device", task.elements(n));
    const auto round_trip = [=, queue = task.declare(v)](Host& host, Index size) {
      host.copy(host.stream(), on_device.data(), own.in.data(), task.elements(size));
      queue(host, on_device.data(), size);
      host.copy(host.stream(), own.out.data(), on_device.data(), task.elements(size));
      host.wait_for(host.stream());
    };
    v.run_on_host([=](Host& host) { round_trip(host, n); });
    v.review_time([=](Review& review) {
      review.call([&](Host& host) {
        const auto cpu = [&](Index size) {
          const auto once = [&] { return microseconds_taken([&] { task.on_cpu(own, size); }); };
          return summarise({once(), once(), once()}).median;
        };
        const auto gpu = [&](Index size) {
          return host.microseconds_of([&](Host& timed) { round_trip(timed, size); });
        };
        find_break_even(n, cpu, gpu, review);
      });
    });
  });
}

}  // namespace gpulab::labs

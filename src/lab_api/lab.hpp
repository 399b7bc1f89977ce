// The lab author's API. A driver only describes: buffers, what they should hold afterwards, and
// each variant's launches. The runner allocates, checks, times and reports. It does so after the
// driver has returned, so lambdas must capture by value. docs/adding-a-lab.md walks through it.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>

#include "compiler/kernel_library.hpp"
#include "lab_api/scope.hpp"
#include "lab_api/steps.hpp"

namespace gpulab {

// The third value between <<< and >>>.
struct SharedBytes {
  Index bytes = 0;
};

template <class T>
constexpr SharedBytes shared(Index count) {
  return {count * Index{sizeof(T)}};
}

class Variant : public Scope {
 public:
  Variant(Params params, std::string source, const GpuSpec& gpu, KernelLibrary& library)
      : Scope(std::move(params)), source_(std::move(source)), gpu_(gpu), library_(library) {}

  const GpuSpec& gpu() const { return gpu_; }

  // A kernel of this variant's file, with its template arguments, if it has any.
  template <class... Args>
  Kernel kernel(const std::string& name, const Args&... arguments) {
    if constexpr (sizeof...(Args) > 0) {
      return kernel(name + "<" + (fmt::format(", {}", arguments) + ...).substr(2) + ">");
    }
    return library_.get(source_, name);
  }

  // The same where that file is a teacher's.
  Kernel kernel_on_disk(const std::string& name) { return library_.get_from_disk(source_, name); }

  // Constants of this variant's file, such as "tile" or "sizeof(Stage)". A size that a kernel
  // depends on is stated there once, and read here.
  template <class... Names>
  std::array<Index, sizeof...(Names)> constants(const Names&... expressions) {
    std::array<Index, sizeof...(Names)> values{};
    std::ranges::copy(library_.evaluate(source_, {std::string(expressions)...}), values.begin());
    return values;
  }
  Index constant(const std::string& expression) { return constants(expression)[0]; }
  // Takes the kernels from another file, for a variant that falls back on an earlier one.
  void use_source(std::string file) { source_ = std::move(file); }

  // How many blocks the whole GPU holds at once.
  Index resident_blocks(const Kernel& kernel, Dim3 block, SharedBytes shared = {}) const;

  // The block, for kernels whose warps must be full.
  Index block_of_whole_warps() const;

  // Arguments are buffers and numbers. Each number is converted to its parameter's type.
  template <class... Args>
  void launch(const Kernel& kernel, Dim3 grid, Dim3 block, SharedBytes shared, Args... arguments) {
    LaunchStep& step = add_launch({kernel, grid, block, shared.bytes}, sizeof...(Args));
    (add_argument(step, arguments), ...);
  }

  template <class... Args>
  void launch(const Kernel& kernel, Dim3 grid, Dim3 block, Args... arguments) {
    launch(kernel, grid, block, SharedBytes{}, arguments...);
  }

  // Lets the last launch start while the step before it still runs: see kernels/common/overlap.cuh.
  void overlap() { std::get<LaunchStep>(steps_.back()).shape.starts_early = true; }

  // Tells the reader of the table what a variant has chosen for this problem.
  template <class... Args>
  void chose(fmt::format_string<Args...> format, Args&&... arguments) {
    notes_.push_back("it chose " + fmt::format(format, std::forward<Args>(arguments)...));
  }

  // Sets every element. Like a launch, it is part of what is timed.
  template <class T>
  void fill(Buffer<T> buffer, std::type_identity_t<T> value) {
    steps_.emplace_back(FillStep{&buffer.spec(), std::bit_cast<std::uint32_t>(value)});
  }

  template <class T>
  void clear(Buffer<T> buffer) {
    static_assert(sizeof(T) % 4 == 0);
    steps_.emplace_back(FillStep{&buffer.spec(), 0});
  }

  // Copies a buffer into one of the kernel's __constant__ arrays, as cudaMemcpyToSymbol does.
  template <class T>
  void set_constant(const Kernel& kernel, std::string variable, Buffer<T> from) {
    steps_.emplace_back(ConstantStep{kernel, std::move(variable), &from.spec()});
  }

  // Host code, such as a call to a vendor's library, that queues its work on the host's stream.
  void call(HostCode code) { steps_.emplace_back(std::move(code)); }

  // Host code whose own doings are the subject. It is timed by the host's clock.
  void run_on_host(HostCode code) {
    call(std::move(code));
    clock_ = Clock::host;
  }

  // Puts a launch that host code makes into the result.
  void declare(const Kernel& kernel, Dim3 grid, Dim3 block, SharedBytes shared = {});

  // For kernels whose time depends on what they overwrite.
  void restore_before_each_sample() { restores_ = true; }

  // Called after the first run, whether or not that passed.
  void inspect(std::function<void(Review&)> look) { inspection_ = std::move(look); }

  // For the runner.
  const std::vector<std::string>& notes() const { return notes_; }
  bool restores() const { return restores_; }
  const std::function<void(Review&)>& inspection() const { return inspection_; }
  LaunchStep& add_launch(LaunchShape shape, std::size_t argument_count);
  const std::vector<Step>& steps() const { return steps_; }
  const std::vector<LaunchShape>& launches() const { return launches_; }
  Clock clock() const { return clock_; }

 private:
  template <class T>
  static void add_argument(LaunchStep& step, Buffer<T> buffer) {
    step.arguments.emplace_back(&buffer.spec());
  }

  template <class Number>
  static void add_argument(LaunchStep& step, Number number) {
    using Wide = std::conditional_t<std::is_integral_v<Number>, Index, double>;
    step.arguments.push_back(number_argument(step, static_cast<Wide>(number)));
  }

  std::string source_;
  const GpuSpec& gpu_;
  KernelLibrary& library_;
  std::vector<Step> steps_;
  std::vector<LaunchShape> launches_;
  std::vector<std::string> notes_;
  Clock clock_ = Clock::device;
  bool restores_ = false;
  std::function<void(Review&)> inspection_;
};

class Attempt;

class Lab : public Scope {
 public:
  using Scope::Scope;

  // `id` is the variant's id in labs.json.
  void variant(const std::string& id, std::function<void(Variant&)> describe) {
    variants_[id] = std::move(describe);
  }

  // How a learner's kernels are launched: see attempt.hpp.
  using Exercise = std::function<void(Variant&, const Attempt&)>;
  void exercise(Exercise describe) { exercise_ = std::move(describe); }

  // Checks each variant on the inputs' exact data too, and with no tolerance: see Trial.
  void add_exact_trial() { trials_ = {Trial::random, Trial::exact}; }

  // Draws from all the rows of the problem that were timed, after the last.
  using Summary = std::function<std::optional<Figure>(std::span<const Result>)>;
  void summarise(Summary draw) { summary_ = std::move(draw); }

  // For the runner.
  const Summary& summary() const { return summary_; }
  const Exercise& exercise() const { return exercise_; }
  void describe(const std::string& id, Variant& variant) const;
  const std::vector<Trial>& trials() const { return trials_; }

 private:
  std::map<std::string, std::function<void(Variant&)>> variants_;
  std::vector<Trial> trials_{Trial::random};
  Summary summary_;
  Exercise exercise_;
};

using Driver = std::function<void(Lab&)>;

// By the ids of their labs.
using Drivers = std::map<std::string, Driver>;

}  // namespace gpulab

#include "runner/user_launch.hpp"

#include "compiler/signature.hpp"
#include "compiler/user_file.hpp"
#include "core/files.hpp"
#include "core/text.hpp"
#include "runner/argument_spec.hpp"

namespace gpulab {
namespace {

using ptx::Type;

Kernel only_kernel(const UserLaunch& launch, const GpuSpec& gpu) {
  const auto kernels = compile_user_file(launch.file, gpu.compiler_arch(), launch.kernel);
  if (kernels.size() == 1) return kernels.front();

  std::vector<std::string> names;
  for (const Kernel& kernel : kernels) {
    const bool is_overloaded = std::ranges::count(kernels, kernel.name, &Kernel::name) > 1;
    names.push_back(is_overloaded ? "'" + call_form(kernel.function()) + "'" : kernel.name);
  }
  throw UsageError("{} has several kernels; choose with --kernel: {}", launch.file,
                   listed(names, "or"));
}

// The element type of a pointer to plain floats or integers, as far as it can be told apart.
std::optional<Type> pointee(const std::string& declared) {
  const std::string bare =
      replace_all(replace_all(declared.substr(0, declared.find('*')), "const", ""), " ", "");
  const std::map<std::string, Type> known{{"float", Type::f32},
                                          {"double", Type::f64},
                                          {"int", Type::s32},
                                          {"unsigned", Type::u32},
                                          {"unsignedint", Type::u32}};
  return known.contains(bare) ? std::optional(known.at(bare)) : std::nullopt;
}

// What the parameter needs, if `argument` is not that.
std::string misfit(const ArgumentSpec& argument, const Parameter& declared,
                   const ptx::Variable& compiled) {
  const auto is_like = [&](Type type) {
    return bytes_of(type) == bytes_of(argument.type()) &&
           is_float(type) == is_float(argument.type());
  };
  if (compiled.is_array) {
    if (argument.bytes() == compiled.bytes()) return "";
    return fmt::format("a value of {0} bytes, such as u8[{0}]=@FILE", compiled.bytes());
  }
  if (declared.is_pointer == true) {
    const auto element = pointee(declared.type);
    if (argument.is_buffer() && (!element || is_like(*element))) return "";
    return fmt::format("a buffer, such as {}[1024]=zeros",
                       argument_type_name(element.value_or(Type::f32)));
  }
  if (argument.is_buffer() ? !declared.is_pointer && compiled.bytes() == 8 : is_like(compiled.type))
    return "";
  return fmt::format("a number, such as {}{}=1", is_float(compiled.type) ? 'f' : 'i',
                     8 * compiled.bytes());
}

void require_fit(const std::vector<ArgumentSpec>& arguments, const Signature& signature,
                 const ptx::Function& function) {
  if (arguments.size() != signature.parameters.size()) {
    throw UsageError("{} takes {} arguments, one --arg each, but was given {}",
                     to_string(signature), signature.parameters.size(), arguments.size());
  }
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    const std::string needed =
        misfit(arguments[k], signature.parameters[k], function.parameters[k]);
    if (needed.empty()) continue;
    throw UsageError("--arg '{}' does not fit argument {} of {}, which needs {}",
                     arguments[k].text(), k, to_string(signature), needed);
  }
}

Argument declare(Variant& variant, const ArgumentSpec& argument, const Parameter& declared,
                 const ptx::Variable& compiled, std::uint64_t seed) {
  if (!argument.is_buffer() || compiled.is_array) {
    std::vector<std::byte> bytes(argument.bytes());
    argument.generate(bytes.data(), seed);
    return bytes;
  }
  BufferSpec& buffer = variant.buffers().emplace_back();
  buffer.layout = {declared.name, argument.count(), bytes_of(argument.type())};
  buffer.generate = [=](std::byte* data, std::uint64_t own_seed, Trial) {
    argument.generate(data, own_seed);
  };

  // Behind a pointer to const it is an input, which must not change. Any other may end as it likes.
  if (declared.type.find("const") > declared.type.find('*') || declared.is_pointer != true) {
    buffer.reference = [](Trial) { return [](std::span<const std::byte>) { return Verdict{}; }; };
  }
  return &buffer;
}

void collect_buffers(const UserLaunch& launch, const std::vector<ArgumentSpec>& arguments,
                     const LaunchStep& step, Device& device, Result& result) {
  for (Index k = 0; k < std::ssize(arguments); ++k) {
    const auto* buffer = std::get_if<const BufferSpec*>(&step.arguments[k]);
    if (buffer == nullptr) continue;
    std::vector<std::byte> bytes(arguments[k].bytes());
    device.read((*buffer)->address, bytes);
    if (!std::equal(bytes.begin(), bytes.end(), (*buffer)->host)) {
      result.notes.push_back(
          fmt::format("{} is now {}", (*buffer)->layout.name, arguments[k].preview(bytes)));
    }
    if (launch.saves.contains(k))
      write_file(launch.saves.at(k), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
}

}  // namespace

void run_user_launch(const UserLaunch& launch, Device& device, KernelLibrary& library,
                     const RunOptions& options, Result& result) {
  const std::vector<ArgumentSpec> arguments(launch.arguments.begin(), launch.arguments.end());
  const Kernel kernel = only_kernel(launch, device.info().gpu);
  const Signature signature = signature_of(kernel);
  require_fit(arguments, signature, kernel.function());

  Variant variant({}, "", device.info().gpu, library);
  LaunchStep& step = variant.add_launch({kernel, launch.grid, launch.block, launch.shared_bytes},
                                        arguments.size());
  for (std::size_t k = 0; k < arguments.size(); ++k) {
    step.arguments.push_back(declare(variant, arguments[k], signature.parameters[k],
                                     kernel.function().parameters[k], options.seed));
  }

  result.variant = kernel.name;
  Workspace workspace(variant.buffers(), {Trial::random}, options.seed, device);
  Experiment experiment(variant, device, options, result);
  const bool is_clean = experiment.check(Trial::random, {&workspace});
  result.check.reset();
  collect_buffers(launch, arguments, step, device, result);
  if (!is_clean || !experiment.can_time()) return;

  experiment.record(measure([&] {
    workspace.prepare(Trial::random);  // The kernel may depend on what it overwrites.
    return experiment.time_once();
  }));
}

}  // namespace gpulab

#include "runner/user_launch.hpp"

#include "compiler/signature.hpp"
#include "compiler/user_file.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/files.hpp"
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
    argument.generate(0, bytes, seed);
    return bytes;
  }
  BufferSpec& buffer = variant.buffers().emplace_back();
  buffer.layout = {declared.name, argument.count(), bytes_of(argument.type())};
  buffer.generate = [=](Index first, std::span<std::byte> data, std::uint64_t own_seed, Trial) {
    argument.generate(first, data, own_seed);
  };

  // Behind a pointer to const it is an input, which must not change. Any other may end as it likes.
  buffer.may_change =
      declared.type.find("const") > declared.type.find('*') || declared.is_pointer != true;
  return &buffer;
}

// Tells of each buffer that changed, and saves those that were asked for.
void collect_buffers(const UserLaunch& launch, const std::vector<ArgumentSpec>& arguments,
                     const std::vector<Argument>& passed, Review& review) {
  for (Index k = 0; k < std::ssize(arguments); ++k) {
    const auto* const pointer = std::get_if<const BufferSpec*>(&passed[k]);
    if (pointer == nullptr) continue;
    const BufferSpec& buffer = **pointer;
    const std::vector<std::byte> bytes = review.read_bytes(buffer);
    if (!std::equal(bytes.begin(), bytes.end(), buffer.host))
      review.note(fmt::format("{} is now {}", buffer.layout.name, arguments[k].preview(bytes)));
    if (launch.saves.contains(k))
      write_file(launch.saves.at(k), {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }
}

}  // namespace

Job job_of_launch(const UserLaunch& launch, const GpuSpec& gpu, std::uint64_t seed) {
  std::vector<ArgumentSpec> arguments(launch.arguments.begin(), launch.arguments.end());
  const LaunchShape shape{only_kernel(launch, gpu), launch.grid, launch.block, launch.shared_bytes};
  const Signature signature = signature_of(shape.kernel);
  require_fit(arguments, signature, shape.kernel.function());
  require_launchable(gpu, shape);
  for (ArgumentSpec& argument : arguments) argument.read_file_if_any();

  const auto describe = [=](const Lab& /*no_problem*/, Variant& variant) {
    LaunchStep& step = variant.add_launch(shape, arguments.size());
    for (std::size_t k = 0; k < arguments.size(); ++k) {
      step.arguments.push_back(declare(variant, arguments[k], signature.parameters[k],
                                       shape.kernel.function().parameters[k], seed));
    }
    variant.restore_before_each_sample();
    variant.inspect([=, passed = step.arguments](Review& review) {
      collect_buffers(launch, arguments, passed, review);
    });
  };
  const Params geometry{{"grid", to_string(launch.grid)}, {"block", to_string(launch.block)}};
  return {{launch.file, shape.kernel.name, geometry}, [](Lab& /*no_problem*/) {}, describe};
}

}  // namespace gpulab

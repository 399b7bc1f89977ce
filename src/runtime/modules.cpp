#include "runtime/modules.hpp"

#include "compiler/signature.hpp"
#include "core/error.hpp"
#include "ptx/symbols.hpp"

namespace gpulab::runtime {
namespace {

struct FatBinaryWrapper {
  static constexpr int of_linked_modules = 2;

  int magic, version;
  Address fat_binary, linked_list;
};

}  // namespace

Address Modules::add(Address wrapper) {
  modules_[wrapper] = {wrapper};
  return wrapper;
}

void Modules::add_symbol(Address module, Address of_host, Address name) {
  symbols_[of_host] = {module, name};
}

void Modules::add_managed(Address module, Address pointer, Address name) {
  modules_.at(module).managed[pointer] = name;
}

const std::shared_ptr<const Program>& Modules::load(Address handle) {
  Module& module = modules_.at(handle);
  if (!module.program) {
    module.program = program_of(ptx_of(module.wrapper), gpu_.compiler_arch(), sources_);
    place_managed(module);
  }
  return module.program;
}

Function& Modules::function(Address stub) {
  if (const auto known = functions_.find(stub); known != functions_.end()) return known->second;
  const auto symbol = symbols_.find(stub);
  require(symbol != symbols_.end(), cudaErrorInvalidDeviceFunction,
          "that is no __global__ function");
  const auto& program = load(symbol->second.module);
  const ptx::Function* const kernel = program->module.find(host_.text_at(symbol->second.name));
  require(kernel != nullptr && kernel->has_body, cudaErrorInvalidDeviceFunction,
          "that is no __global__ function");
  return functions_[stub] = {{program, source_name(*kernel), kernel->name}};
}

Allocation& Modules::variable(Address shadow) {
  // A __managed__ variable is named by where it really is.
  Allocation* const managed = allocations_.find(shadow);
  if (managed != nullptr && managed->kind == MemoryKind::managed && !managed->may_leak)
    return *managed;

  constexpr std::string_view why =
      "pass the __device__ or __constant__ variable itself, without & and without quotes";
  const auto symbol = symbols_.find(shadow);
  require(symbol != symbols_.end(), cudaErrorInvalidSymbol, why);
  const auto module = module_of(load(symbol->second.module));
  const std::string name = host_.text_at(symbol->second.name);
  require(std::ranges::count(module->variables, name, &ptx::Variable::name) > 0,
          cudaErrorInvalidSymbol, why);
  return *allocations_.find(machine_.address_of(module, name));
}

std::vector<std::string> Modules::ptx_of(Address wrapper) {
  const auto fields = host_.value_at<FatBinaryWrapper>(wrapper).value();
  std::vector<Address> fat_binaries{fields.fat_binary};
  if (fields.version == FatBinaryWrapper::of_linked_modules) {
    fat_binaries.clear();
    for (Address entry = fields.linked_list;; entry += sizeof entry) {
      const Address next = host_.value_at<Address>(entry).value_or(0);
      if (next == 0) break;
      fat_binaries.push_back(next);
    }
  }

  std::vector<std::string> texts;
  for (const Address fat_binary : fat_binaries) {
    std::string bytes(fat_binary_header_bytes, '\0');
    host_.read(fat_binary, std::as_writable_bytes(std::span(bytes)));
    bytes.resize(fat_binary_size(bytes));
    host_.read(fat_binary, std::as_writable_bytes(std::span(bytes)));
    // NVIDIA's library for launches from kernels is left out, since we stand in for that too.
    auto text = ptx_in(bytes, gpu_.capability);
    if (text && text->find("__cudaCDP2DeviceGetCacheConfig") == std::string::npos)
      texts.push_back(std::move(*text));
  }
  if (texts.empty()) {
    throw MachineError(
        "the program holds no PTX that the {} can run; build it with -arch={}, or give its sources",
        gpu_.name, gpu_.arch());
  }
  return texts;
}

void Modules::place_managed(const Module& module) {
  const auto code = module_of(module.program);
  for (const auto& [pointer, name] : module.managed) {
    const auto variable =
        std::ranges::find(code->variables, host_.text_at(name), &ptx::Variable::name);
    if (variable == code->variables.end()) continue;
    Allocation& place = allocations_.allocate(
        MemoryKind::managed, ptx::variable_name(variable->name), variable->bytes(), {});
    place.may_leak = false;
    machine_.variables_of(code).place(*variable, place.start);
    host_.write(pointer, std::as_bytes(std::span(&place.start, 1)));
  }
}

}  // namespace gpulab::runtime

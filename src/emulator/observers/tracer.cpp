#include "emulator/observers/tracer.hpp"

#include <fmt/core.h>

#include "emulator/block.hpp"

namespace gpulab::emulator {
namespace {

// A result has the first type that its instruction names, but for these few.
ptx::Type result_type(const ptx::Instruction& instruction, const ptx::Operand& result) {
  if (result.name.starts_with("%p")) return ptx::Type::pred;
  if (result.name.starts_with("%fd")) return ptx::Type::f64;
  if (result.name.starts_with("%f")) return ptx::Type::f32;
  for (const std::string& modifier : instruction.modifiers) {
    if (const auto type = from_name<ptx::Type>(modifier)) return *type;
  }
  return ptx::Type::b32;
}

std::string value_text(u64 bits, ptx::Type type, bool is_wide, const Launch& launch) {
  if (type == ptx::Type::f32) return fmt::format("{:.4g}", from_bits<float>(bits));
  if (type == ptx::Type::f64) return fmt::format("{:.4g}", from_bits<double>(bits));
  if (const Region* region = is_wide ? launch.memory.find(bits) : nullptr) {
    const auto offset = static_cast<Index>(bits - region->start());
    return "&" + launch.element_name(*region, offset, 1);
  }
  // A shared address is a plain 32-bit number; one that falls within an array is shown as such.
  if (const auto index = shared_variable_at(bits); !is_wide && index < launch.code.shared.size()) {
    const ArrayView array =
        view_of(launch.code.shared[index], launch.geometry.dynamic_shared_bytes, 4);
    const Index offset = static_cast<Index>(bits) - shared_address(index);
    if (offset >= 0 && offset < array.bytes) return "&" + array.element(offset);
  }
  return std::to_string(is_wide ? static_cast<s64>(bits) : static_cast<s32>(bits));
}

}  // namespace

bool Tracer::follows(const Warp& warp) const {
  return warp.block().index() == request_.block && warp.index() == request_.warp;
}

void Tracer::stepped(const Warp& warp, LaneMask on_path) {
  if (std::ssize(steps_) == request_.steps) return;
  const Op& op = warp.launch().code.ops[warp.pc()];
  TraceStep step{op.source.file, op.source.line, op.instruction->text, warp.active(),
                 on_path & ~warp.active()};
  for (const auto& [operand, reg] : op.results) {
    const auto bits = warp.read<u64>(reg);
    TracedRegister& traced = step.written.emplace_back(TracedRegister{operand->name});
    for (const int lane : each(warp.active())) {
      traced.values.push_back(value_text(bits[lane], result_type(*op.instruction, *operand),
                                         reg.is_wide, warp.launch()));
    }
  }
  steps_.push_back(std::move(step));
}

}  // namespace gpulab::emulator

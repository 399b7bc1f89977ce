#include "timing/machine_op.hpp"

#include <cstdio>

namespace gpulab::timing {
namespace {

using ptx::Instruction;
using ptx::Type;

bool is_any(const std::string& word, std::initializer_list<std::string_view> choices) {
  return std::ranges::count(choices, word) > 0;
}

std::vector<Type> types_of(const Instruction& instruction) {
  std::vector<Type> types;
  for (const std::string& modifier : instruction.modifiers) {
    if (const auto type = from_name<Type>(modifier)) types.push_back(*type);
  }
  if (types.empty()) types.push_back(Type::b32);
  return types;
}

// `count` instructions, of which `chain` follow one from another.
MachineOp on(Unit unit, float cycles_each, float count = 1, float chain = 1, float latency = 4) {
  return {.unit = unit,
          .slots = count,
          .unit_cycles = count * cycles_each,
          .latency = chain * latency,
          .hold = std::max(count, chain * latency / 2 * (chain > 2 ? 1.F : 0.F))};
}

MachineOp on_integer_unit(float count = 1, float chain = 1) {
  return on(Unit::integer, 2, count, chain);
}

// One instruction of the special function unit, and others that prepare or refine it.
MachineOp special(float slots, float latency, float uses = 1) {
  return {.unit = Unit::special,
          .slots = slots,
          .unit_cycles = 8 * uses,
          .latency = latency,
          .hold = slots};
}

// It checks for rare operands with a branch, so nothing else of its warp overlaps it.
MachineOp with_branch(MachineOp op) {
  op.hold = op.latency;
  op.hides_branch = true;
  return op;
}

MachineOp as(Role role, float slots = 1) { return {.role = role, .slots = slots}; }

MachineOp integer_op(const Instruction& instruction, Type type) {
  const std::string& name = instruction.opcode;
  const bool is_wide = bytes_of(type) == 8;
  const float words = is_wide ? 2 : 1;
  if (name == "div" || name == "rem") {
    // nvcc divides numbers that fit into 32 bits by another instruction, so these do not.
    if (is_wide) return with_branch(special(116, 305, 3));
    return is_signed(type) ? special(26, 140, 3) : special(20, 125, 3);
  }
  if (name == "mul" || name == "mad" || name == "mul24" || name == "mad24") {
    if (instruction.has("hi")) return on(Unit::multiplier, 4, is_wide ? 5 : 1, is_wide ? 6 : 2);
    if (instruction.has("wide")) return on(Unit::multiplier, 4);
    return is_wide ? on(Unit::multiplier, 2, 4, 4) : on(Unit::multiplier, 2);
  }
  if (is_any(name, {"popc", "clz", "brev", "bfind"})) return special(words, 17, words);
  // ptxas shares these out between the integer unit and the multiplier.
  if (is_any(name, {"add", "sub", "neg", "shl"})) return on(Unit::none, 0, words, words);
  if (is_wide && is_any(name, {"min", "max", "abs"})) return on_integer_unit(4, 3);
  return on_integer_unit(words, name == "setp" ? words : 1);
}

MachineOp fp64_op(const Instruction& instruction, const Timings& timings) {
  const auto cycles = static_cast<float>(warp_size * scheduler_count / timings.fp64_lanes);
  const auto latency = static_cast<float>(timings.fp64_latency);
  // The special function unit gives a first guess, which `count` instructions then refine.
  const auto refined = [&](float count, float chain, float slots, float guess_cycles) {
    MachineOp op = on(Unit::fp64, cycles, count, chain, latency);
    op.slots = slots;
    op.latency += guess_cycles;
    return with_branch(op);
  };
  if (!instruction.has("ftz")) {
    if (instruction.opcode == "div") return refined(8, 8, 30, 57);
    if (instruction.opcode == "sqrt") return refined(8, 6, 30, 41);
    if (instruction.opcode == "rcp") return refined(5, 5, 18, 30);
    if (instruction.opcode == "rsqrt") return refined(5, 4, 21, 33);
  }
  if (is_any(instruction.opcode, {"rcp", "rsqrt"})) return special(1, 18);
  if (is_any(instruction.opcode, {"selp", "copysign"})) return on_integer_unit(2);
  return on(Unit::fp64, cycles, 1, 1, latency);
}

MachineOp fp32_op(const Instruction& instruction, const GpuSpec& gpu) {
  const std::string& name = instruction.opcode;
  const bool is_rough = instruction.has("approx") || instruction.has("full");
  if (is_any(name, {"div", "rcp", "sqrt"}) && !is_rough)
    return with_branch(special(name == "div" ? 15 : 12, name == "rcp" ? 77 : 57));
  if (is_any(name, {"sin", "cos", "div"})) return special(2, 23);
  // Without .ftz, numbers that are nearly zero are scaled before and after.
  if (is_any(name, {"rcp", "sqrt", "rsqrt", "ex2", "lg2", "tanh"}))
    return instruction.has("ftz") ? special(1, 18) : special(4, 39);
  if (!is_any(name, {"add", "sub", "mul", "fma", "mad"})) return on_integer_unit();
  return on(Unit::fp32,
            1.F * warp_size * scheduler_count / static_cast<float>(gpu.fp32_lanes_per_sm()));
}

MachineOp conversion(Type to, Type from, const GpuSpec& gpu) {
  if (!is_float(to) && !is_float(from))
    return bytes_of(to) < bytes_of(from) || bytes_of(from) < 4 ? as(Role::merged) : MachineOp{};
  const bool is_quick = bytes_of(to) <= 4 && bytes_of(from) <= 4 && is_float(to) && to != from &&
                        gpu.capability >= 86;
  return is_quick ? on_integer_unit() : special(1, 20);
}

MachineOp matrix_product(const Instruction& instruction, const Timings& timings) {
  int m = 16;
  int n = 16;
  int k = 16;
  for (const std::string& modifier : instruction.modifiers) {
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the emulator has checked it.
    if (std::sscanf(modifier.c_str(), "m%dn%dk%d", &m, &n, &k) == 3) break;
  }
  const double width = instruction.has("f64")                           ? 16
                       : instruction.has("tf32")                        ? 2
                       : instruction.has("s8") || instruction.has("u8") ? 0.5
                                                                        : 1;
  const auto cycles = static_cast<float>(width * m * n * k * scheduler_count / timings.tensor_fmas);
  const auto count = static_cast<float>(std::max(1, m * n / 128));
  return on(Unit::tensor, cycles / count, count, 1, 26 + cycles);
}

MachineOp memory_op(const emulator::Op& op, Role role) {
  const Instruction& instruction = *op.instruction;
  MachineOp made = as(role);
  for (const ptx::Space space : {ptx::Space::global, ptx::Space::shared, ptx::Space::local,
                                 ptx::Space::constant, ptx::Space::param}) {
    if (instruction.has(name_of(space)) && made.space == ptx::Space::generic) made.space = space;
  }
  if (made.space == ptx::Space::param) return as(Role::merged);
  made.is_read_only = instruction.has("nc") || made.space == ptx::Space::constant;
  made.skips_l1 = std::ranges::any_of(instruction.modifiers, [](const std::string& word) {
    return is_any(word, {"cg", "cv", "volatile", "relaxed", "acquire"});
  });
  const Type type = types_of(instruction).front();
  made.adds_floats = role == Role::atomic && is_float(type);
  made.counts_up = role == Role::atomic && instruction.has("add") && !op.is_result_used &&
                   instruction.operands.back().kind == ptx::Operand::Kind::integer &&
                   instruction.operands.back().value == 1;
  return made;
}

MachineOp move(const Instruction& instruction) {
  const std::string& source = instruction.operands.back().name;
  if (source.starts_with("%clock")) return as(Role::clock);
  const bool is_looked_up =
      source.starts_with("%tid") || source.starts_with("%ctaid") || source == "%laneid";
  return is_looked_up ? MachineOp{.latency = 25} : as(Role::merged);
}

MachineOp copy_op(const emulator::Op& op) {
  const Instruction& instruction = *op.instruction;
  if (instruction.has("commit_group")) return as(Role::commit_copies);
  if (instruction.has("global")) return memory_op(op, Role::async_copy);
  MachineOp wait = as(Role::await_copies);
  if (instruction.has("wait_group"))
    wait.groups_to_spare = static_cast<int>(instruction.operands.front().value);
  return wait;
}

}  // namespace

MachineOp machine_op_of(const emulator::Op& op, const GpuSpec& gpu, const Timings& timings) {
  const Instruction& instruction = *op.instruction;
  const std::string& name = instruction.opcode;
  const std::vector<Type> types = types_of(instruction);
  const Type type = types.back();

  if (name == "mma" || instruction.has("mma")) return matrix_product(instruction, timings);
  if (is_any(name, {"ld", "ldu", "ldmatrix", "tex", "mbarrier"}) || instruction.has("load"))
    return memory_op(op, Role::load);
  if (is_any(name, {"st", "stmatrix", "wmma"})) return memory_op(op, Role::store);
  if (is_any(name, {"atom", "red"})) return memory_op(op, Role::atomic);
  if (name == "cp") return copy_op(op);
  if (is_any(name, {"shfl", "match", "movmatrix"})) return as(Role::shuffle);
  if (is_any(name, {"vote", "redux"})) return on(Unit::integer, 2, 1, 1, 13);
  if (is_any(name, {"bar", "barrier"}))
    return instruction.has("warp") || instruction.has("arrive") ? MachineOp{} : as(Role::barrier);
  if (is_any(name, {"membar", "fence"}))
    return instruction.has("cta") ? MachineOp{.hold = 20} : as(Role::fence);
  if (is_any(name, {"bra", "brx", "call", "ret", "exit"})) return as(Role::branch);
  if (name == "mov") return move(instruction);
  if (name == "cvta" || type == Type::pred || (is_float(type) && is_any(name, {"neg", "abs"})))
    return as(Role::merged);
  if (name == "cvt") return conversion(types.front(), type, gpu);
  if (!is_float(type)) return integer_op(instruction, type);
  if (type == Type::f64) return fp64_op(instruction, timings);
  if (type == Type::f32) return fp32_op(instruction, gpu);
  return on(Unit::fp32, static_cast<float>(warp_size * scheduler_count / timings.fp16_lanes));
}

}  // namespace gpulab::timing

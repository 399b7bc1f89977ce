// Branches, calls and ends.
#include <fmt/core.h>

#include <algorithm>

#include "emulator/ops/system_calls.hpp"
#include "emulator/ops/table.hpp"

namespace gpulab::emulator {
namespace {

using Kind = ptx::Operand::Kind;

constexpr int max_call_depth = 10'000;

void jump(Warp& warp, LaneMask lanes, Pc target) {
  if (lanes != warp.paths().current().lanes) ++warp.launch().counters[warp.pc()].divergent_branches;
  warp.paths().jump(lanes, target, warp.launch().code.ops[warp.pc()].rejoin);
}

// Calls visit(value, lanes) for each value that the active lanes hold in `reg`.
template <class Visit>
void for_each_value(Warp& warp, Reg reg, Visit visit) {
  const auto values = warp.read<u64>(reg);
  for (LaneMask rest = warp.active(); rest != 0;) {
    const u64 value = values[first_lane(rest)];
    const LaneMask lanes = rest & lanes_where([&](int i) { return values[i] == value; });
    rest &= ~lanes;
    visit(value, lanes);
  }
}

Action decode_branch(Reader& reader) {
  reader.take("uni");
  const Pc target = reader.names().position_of(reader.label(reader.next().name));
  reader.op().targets = {target};
  return [=](Warp& warp) { jump(warp, warp.active(), target); };
}

Action decode_indexed_branch(Reader& reader) {
  reader.take("uni");
  const Reg index = reader.source(ptx::Type::u32);
  for (const std::string& name : reader.label(reader.next().name).targets) {
    reader.op().targets.push_back(reader.names().position_of(reader.label(name)));
  }
  return [=, targets = reader.op().targets](Warp& warp) {
    for_each_value(warp, index, [&](u64 which, LaneMask lanes) {
      if (which >= targets.size())
        warp.halt(FindingKind::out_of_bounds, "jumps past the end of a table");
      jump(warp, lanes, targets[which]);
    });
  };
}

void copy_slots(Warp& warp, LaneMask lanes, u32 to_frame, const std::vector<FrameSlot>& to,
                u32 from_frame, const std::vector<FrameSlot>& from) {
  for (std::size_t k = 0; k < std::min(to.size(), from.size()); ++k) {
    const FrameSlot target{to_frame + to[k].offset, std::min(to[k].bytes, from[k].bytes)};
    const u32 source = from_frame + from[k].offset;
    for (const int lane : each(lanes)) {
      std::byte* const stack = warp.stack(lane).data();
      std::copy_n(stack + source, target.bytes, stack + target.offset);
    }
    warp.launch().effort += bulk_effort(Index{target.bytes} * warp_size);
    warp.launch().notify(&Observer::stack_copied, warp, lanes, target, source);
  }
}

void call(Warp& warp, LaneMask lanes, const Routine& callee, const CallSite& site) {
  const auto& caller = warp.paths().current().activation;
  Activation activation{&callee, caller, warp.pc(),
                        static_cast<u32>(round_up(caller->frame_end(), 16)), site.results};

  int depth = 0;
  bool is_recursive = false;
  for (const Activation* outer = caller.get(); outer != nullptr;
       outer = outer->caller.get(), ++depth) {
    is_recursive = is_recursive || outer->routine == &callee;
  }
  // Without recursion, the driver makes the stack as large as the kernel needs.
  Launch& launch = warp.launch();
  const Index kernels_own =
      launch.code.routines[launch.code.kernel].function->background.stack_bytes;
  const Index limit = std::max(launch.geometry.stack_bytes, kernels_own);
  activation.real_stack_bytes = caller->real_stack_bytes + callee.function->background.stack_bytes;
  if ((is_recursive && kernels_own + activation.real_stack_bytes > limit) ||
      depth > max_call_depth || activation.frame_end() > 4 * max_local_bytes) {
    warp.halt(FindingKind::out_of_bounds,
              fmt::format("overflows its stack of {} bytes, {} calls deep. Either the recursion "
                          "never ends, or it needs a larger cudaLimitStackSize",
                          limit, depth),
              Clue::stack_overflow);
  }
  for (u32 plane = callee.first_plane; is_recursive && plane < callee.end_plane; ++plane) {
    activation.saved.push_back(warp.registers().plane(plane));
  }

  warp.enter(activation, lanes);
  launch.effort += depth / 16 + bulk_effort(Index{callee.frame_bytes} * warp_size +
                                            std::ssize(activation.saved) * Index{sizeof(Plane)});
  launch.notify(&Observer::entered, warp, lanes, activation);
  copy_slots(warp, lanes, activation.frame, callee.parameters, caller->frame, site.arguments);
  warp.paths().call(lanes, std::make_shared<const Activation>(std::move(activation)));
}

void return_from_call(Warp& warp) {
  const Activation& activation = *warp.paths().current().activation;
  const Routine& routine = *activation.routine;
  copy_slots(warp, warp.active(), activation.caller->frame, activation.returns, activation.frame,
             routine.returns);
  for (u32 k = 0; k < activation.saved.size(); ++k) {
    warp.registers().merge(routine.first_plane + k, activation.saved[k], warp.active());
  }
  warp.launch().notify(&Observer::returned, warp, warp.active(), activation);
  warp.paths().return_from_call(warp.active());
}

std::vector<FrameSlot> take_slots(Reader& reader) {
  std::vector<FrameSlot> slots;
  if (reader.operands_left() == 0 || reader.peek().kind != Kind::list) return slots;
  for (const ptx::Operand& operand : reader.next().parts) {
    const auto slot = reader.names().frame_slot(operand.name, reader.instruction().scope);
    if (!slot) reader.refuse("arguments that are passed in registers");
    slots.push_back(*slot);
  }
  return slots;
}

Action decode_indirect_call(Reader& reader, Reg pointer, const CallSite& site) {
  reader.next();  // The prototype.
  for (const ptx::Function& function : reader.names().module().functions) {
    const bool could_be_called = function.has_body && !function.is_kernel &&
                                 function.parameters.size() == site.arguments.size();
    if (could_be_called) reader.names().require(function);
  }
  return [=](Warp& warp) {
    const auto& routines = warp.launch().code.routines;
    for_each_value(warp, pointer, [&](Address address, LaneMask lanes) {
      const u64 index = address - window_middle(function_window);
      if (index >= routines.size() || routines[index].entry == no_pc ||
          index == warp.launch().code.kernel) {
        warp.halt(FindingKind::out_of_bounds, "calls through a pointer that holds no function");
      }
      call(warp, lanes, routines[index], site);
    });
  };
}

Action decode_call(Reader& reader) {
  reader.take("uni");
  CallSite site{.results = take_slots(reader)};
  const ptx::Operand& target = reader.next();
  site.arguments = take_slots(reader);

  const ptx::Function* function = reader.names().module().find(target.name);
  if (function == nullptr)
    return decode_indirect_call(reader, reader.source(target, ptx::Type::u64), site);
  if (!function->has_body) return decode_system_call(reader, function->name, site);
  reader.require(!function->is_kernel, "how to call a kernel");
  return [=, index = reader.names().require(*function)](Warp& warp) {
    call(warp, warp.active(), warp.launch().code.routines[index], site);
  };
}

Action decode_exit(Reader& reader) {
  reader.op().leaves = true;
  return [](Warp& warp) { warp.exit(warp.active()); };
}

Action decode_return(Reader& reader) {
  reader.take("uni");
  const Action exit = decode_exit(reader);
  return reader.names().function().is_kernel ? exit : return_from_call;
}

Action decode_trap(Reader& reader) {
  reader.op().leaves = true;
  return [](Warp& warp) { warp.halt(FindingKind::assertion, "traps"); };
}

}  // namespace

void add_control_ops(OpcodeTable& table) {
  table.add("bra", decode_branch);
  table.add("brx.idx", decode_indexed_branch);
  table.add("call", decode_call);
  table.add("ret", decode_return);
  table.add("exit", decode_exit);
  table.add("trap", decode_trap);
  // A launch never starts before the one before it has ended.
  table.add("griddepcontrol", [](Reader& reader) -> Action {
    reader.take_one({"wait", "launch_dependents"});
    return [](Warp& /*warp*/) {};
  });
  table.add("nanosleep.u32", [](Reader& reader) -> Action {
    reader.source(ptx::Type::u32);
    return [](Warp& /*warp*/) {};
  });
}

}  // namespace gpulab::emulator

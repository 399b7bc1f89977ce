#include "emulator/decode/decoder.hpp"

#include "core/error.hpp"
#include "emulator/decode/data_flow.hpp"
#include "emulator/decode/flow.hpp"
#include "emulator/decode/fusion.hpp"
#include "emulator/ops/table.hpp"
#include "ptx/symbols.hpp"

namespace gpulab::emulator {
namespace {

Op decode_instruction(const ptx::Instruction& instruction, ptx::SourceLine source, Names& names) {
  Op op{.instruction = &instruction, .source = std::move(source)};
  Reader reader(instruction, op, names);

  op.run = opcodes().decode(reader);
  reader.require_all_taken();
  return op;
}

// Instructions that the compiler ties to no line count with the line before them.
void decode_function(const ptx::Function& function, Routine& routine, Code& code, Names& names) {
  static const ptx::Instruction implicit_return{.opcode = "ret", .text = "ret"};

  routine.function = &function;
  routine.entry = static_cast<Pc>(code.ops.size());
  routine.first_plane = code.planes;
  names.enter(function, routine);

  ptx::SourceLine source;
  for (const ptx::Instruction& instruction : function.instructions) {
    auto own = names.module().source_line(instruction.location);
    if (own.line != 0) source = std::move(own);
    code.ops.push_back(decode_instruction(instruction, source, names));
  }
  code.ops.push_back(decode_instruction(implicit_return, source, names));

  routine.end_plane = code.planes;
  find_rejoins(code.ops, routine.entry, static_cast<Pc>(code.ops.size()));
  trace_data_flow(code, routine);
}

// The dynamic array goes last, since its size is not known until the launch.
void lay_out(std::vector<SharedVariable>& variables) {
  Index end = 0;
  for (const bool dynamic : {false, true}) {
    for (SharedVariable& variable : variables) {
      if (variable.is_dynamic != dynamic) continue;
      variable.offset = static_cast<u32>(round_up(end, dynamic ? 16 : variable.alignment));
      end = variable.offset + variable.bytes;
    }
  }
}

}  // namespace

Code decode(const ptx::Function& kernel, ModuleVariables& variables, DeviceLibrary* library) {
  Code code{.module = &variables.module(),
            .routines = std::vector<Routine>(variables.module().functions.size())};
  Names names(code, variables, library);
  code.kernel = names.require(kernel);
  while (const ptx::Function* function = names.next_required()) {
    decode_function(*function, code.routines[names.require(*function)], code, names);
  }
  if (const auto cluster = kernel.tuning.find("reqnctapercluster");
      cluster != kernel.tuning.end() && cluster->second.count() > 1) {
    throw MachineError(
        "{} runs in clusters, which the emulator does not know; a real GPU can run it",
        ptx::demangle(kernel.name));
  }
  lay_out(code.shared);
  trace_bases(code);
  fuse(code);
  return code;
}

}  // namespace gpulab::emulator

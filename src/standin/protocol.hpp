// What the stand-in for the CUDA runtime, inside a user's program, and gpulab say to each other.
//
// The stand-in knows nothing of CUDA. It sends a Report for each call or fault, and then carries
// out Orders until one of them is to finish.
#pragma once

#include <array>
#include <cstdint>

namespace gpulab::standin {

// Descriptors that the program starts with.
inline constexpr int socket_descriptor = 200;
inline constexpr int memory_descriptor = 201;
inline constexpr int library_descriptor = 202;

// Both sides map one sparse file. Its start is a window for copies, and the rest holds pinned and
// managed memory. The program's address for it is fixed, so that every run is the same.
inline constexpr std::uint64_t shared_memory_address = std::uint64_t{48} << 40;
inline constexpr std::uint64_t shared_memory_bytes = std::uint64_t{1} << 40;
inline constexpr std::uint64_t window_bytes = 4 << 20;

// Each argument starts a new slot of eight bytes.
using Slots = std::array<std::uint64_t, 32>;

// Return addresses within the executable, from the innermost, and then zeros.
using Frames = std::array<std::uint64_t, 24>;

struct Fault {
  int signal;
  bool is_write;
  // Where the processor does not tell the address, it is in one of the registers.
  std::array<std::uint64_t, 16> addresses;
};

struct Report {
  enum class Kind { call, fault, done };

  Kind kind;
  bool succeeded;  // Of the order that is done.
  std::array<char, 80> name;
  Slots arguments;
  Fault fault;
  Frames frames;
  std::uint64_t thread;
  double idle_us;  // Since gpulab last let the program go on.
};

struct Order {
  enum class Kind {
    finish,     // `values` hold the call's result, or whether to go on after the fault.
    read,       // From `address` to the window.
    write,      // From the window to `address`.
    protect,    // values[0] is as for mprotect.
    print,      // The window's bytes, to standard output.
    call_back,  // The function at `address`, with `values` for arguments.
  };

  Kind kind;
  std::uint64_t address, bytes;
  std::array<std::uint64_t, 4> values;
};

}  // namespace gpulab::standin

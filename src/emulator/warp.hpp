#pragma once

#include <vector>

#include "emulator/launch.hpp"
#include "emulator/paths.hpp"
#include "emulator/rendezvous.hpp"

namespace gpulab::emulator {

// A cp.async whose bytes have been read, but reach shared memory only when they are waited for.
struct PendingCopy {
  Pc pc;
  LaneMask lanes;
  u32 width;
  Lanes<u32> group;
  Lanes<Address> to;
  Lanes<std::array<u8, 16>> bytes;
};

// The state of 32 threads, and all that an instruction can do to it.
class Warp {
 public:
  Warp(Launch& launch, Block& block, int index);

  // Puts the warp at the kernel's first instruction, for the block's present index.
  void start();

  // Runs until every lane has exited, is blocked, or seems to be waiting for another's write.
  // False if it could run nothing.
  bool run(Index effort_limit);

  Launch& launch() const { return launch_; }
  Block& block() const { return block_; }
  int index() const { return index_; }
  Index thread(int lane) const { return Index{index_} * warp_size + lane; }
  std::string thread_name(int lane) const;

  // The instruction that is running, and the lanes that run it.
  Pc pc() const { return pc_; }
  LaneMask active() const { return active_; }
  Pc kernel_pc() const;
  // The same as pc(), or else the call that led from the user's lines into a library's.
  Pc users_pc() const;

  template <class T>
  Lanes<T> read(Reg reg) const {
    return registers_.read<T>(reg);
  }
  LaneMask read_mask(Reg predicate) const { return registers_.read_mask(predicate); }

  template <class T>
  [[gnu::always_inline]] void write(Reg reg, const Lanes<T>& values) {
    registers_.write(reg, values, active_);
  }

  Registers& registers() { return registers_; }
  const Registers& registers() const { return registers_; }
  Paths& paths() { return paths_; }
  const Paths& paths() const { return paths_; }
  Rendezvous& rendezvous() { return rendezvous_; }
  const Rendezvous& rendezvous() const { return rendezvous_; }
  std::vector<std::byte>& stack(int lane) { return stacks_[lane]; }

  // Makes room for a function's frame, and tells the lanes where its variables are.
  void enter(const Activation& activation, LaneMask lanes);
  void exit(LaneMask lanes);
  // A finding at this instruction, that says what the thread `does`.
  void report(FindingKind kind, int lane, const std::string& does,
              Severity severity = Severity::error) const;
  // Ends the launch with a finding that says what the first active thread `does`.
  [[noreturn]] void halt(FindingKind kind, const std::string& does, Clue clue = Clue::none) const;

  // The active lanes made a strong access. A poll reads and changes nothing, as a spin loop does.
  void signalled(Address address, bool is_poll);
  bool is_polling() const { return turn_ == Turn::yielded; }

  // Lets the warps before this one run first.
  void end_turn() { turn_ = Turn::ended; }

  std::vector<PendingCopy> pending_copies;
  Lanes<u32> committed_groups{};
  u64 families_loaded = 0;  // See decode/fusion.hpp.

 private:
  void run_stretch(u32 count, const Index& undefined_registers);
  void polled(Address address);
  void set_special_registers(bool those_that_differ_by_block);

  Launch& launch_;
  Block& block_;
  int index_;
  Registers registers_;
  Paths paths_;
  Rendezvous rendezvous_;
  Lanes<std::vector<std::byte>> stacks_;
  std::shared_ptr<const Activation> kernel_;

  Pc pc_ = 0;
  LaneMask active_ = 0;

  std::array<std::pair<Pc, Address>, 4> recent_polls_{};
  Index changes_at_last_poll_ = 0;
  Index repeated_polls_ = 0;
  Index idle_polls_ = 0;
  enum class Turn { running, ended, yielded } turn_{};
};

}  // namespace gpulab::emulator

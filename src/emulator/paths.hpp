// How the lanes of a warp part at a branch and meet again.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "emulator/code.hpp"

namespace gpulab::emulator {

// One call of a function that has not yet returned.
struct Activation {
  const Routine* routine = nullptr;
  std::shared_ptr<const Activation> caller;
  Pc call_site = no_pc;
  u32 frame = 0;                   // Its offset in each thread's stack.
  std::vector<FrameSlot> returns;  // Where in the caller's frame the results go.
  std::vector<Plane> saved;        // The registers of an outer call of the same function.

  Index real_stack_bytes = 0;  // That all the calls so far take on a GPU.

  u32 frame_end() const { return frame + routine->frame_bytes; }
};

// A place where lanes wait for each other: after a branch, or after a call.
struct Join {
  Pc pc = no_pc;
  LaneMask expected = 0;
  LaneMask arrived = 0;
  bool is_return = false;
  std::shared_ptr<Join> outer;
  std::shared_ptr<const Activation> activation;
};

// Lanes that run together.
struct Path {
  Pc pc = 0;
  LaneMask lanes = 0;
  std::shared_ptr<Join> join;
  std::shared_ptr<const Activation> activation;
};

class Paths {
 public:
  void start(LaneMask lanes, const std::shared_ptr<const Activation>& kernel);

  Path& current() { return current_; }
  const Path& current() const { return current_; }
  LaneMask live() const { return live_; }

  // Makes current() a path that can run its next instruction. False if there is none.
  bool advance() { return (current_.lanes != 0 && !is_at_join()) || switch_path(); }

  // In all of these, `lanes` are some or all of the current path's.
  void jump(LaneMask lanes, Pc target, Pc rejoin);
  void call(LaneMask lanes, std::shared_ptr<const Activation> callee);
  void return_from_call(LaneMask lanes);
  void exit(LaneMask lanes);
  // The path stops until it is given to resume(), and its siblings run.
  Path suspend(LaneMask lanes);
  void resume(Path path);
  void yield();

  // Lets lanes go on without those that they wait for, as the hardware does when the others are
  // blocked. False if none were waiting.
  bool abandon_joins();

 private:
  bool is_at_join() const {
    return current_.join && current_.pc == current_.join->pc && !current_.join->is_return;
  }
  bool switch_path();
  void open_join(Pc pc);
  Path split_off(LaneMask lanes);
  void arrive(const std::shared_ptr<Join>& join, LaneMask lanes);
  void stop_expecting(Join& join, LaneMask lanes);
  void pass(Join& join);

  Path current_;
  LaneMask live_ = 0;
  std::deque<Path> ready_;
  std::vector<std::shared_ptr<Join>> occupied_;  // The joins at which lanes wait.
};

}  // namespace gpulab::emulator

// What one thread has learned, through fences and flags, of what other threads have done.
//
// A vector clock over millions of threads is out of the question. So each release adds one fact to
// a graph, with links to all that the releasing threads knew, and a thread's knowledge is a node.
#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "emulator/lanes.hpp"

namespace gpulab::emulator {

// A launch's clock, which ticks at each synchronisation. Zero is before anything happened.
using Time = u32;

// A thread's number in the grid, with 1024 numbers to each block.
using ThreadId = u32;

constexpr u32 block_of(ThreadId thread) { return thread >> 10; }
constexpr u32 warp_of(ThreadId thread) { return thread >> 5; }
constexpr int lane_of(ThreadId thread) { return static_cast<int>(thread & 31); }

using Knowledge = u32;
inline constexpr Knowledge nothing = 0;

// All that a block did before one time, and all that each lane of one of its warps did before
// others.
struct Fact {
  u32 warp = 0;
  Time block_time = 0;
  Lanes<Time> lane_times{};
  bool stays_in_block = false;
};

class KnowledgeGraph {
 public:
  Knowledge learn(const Fact& fact, Knowledge before);
  Knowledge merge(Knowledge a, Knowledge b);

  // Walks back from one node only as far as its questions need, and remembers what it has seen.
  class Search {
   public:
    bool covers(const KnowledgeGraph& graph, Knowledge root, u32 asking_block, ThreadId thread,
                Time time);

   private:
    Knowledge root_ = nothing;
    std::deque<Knowledge> frontier_;
    std::unordered_set<Knowledge> seen_;
    std::unordered_multimap<u32, const Fact*> facts_;  // By block.
  };

 private:
  struct Node {
    const Fact* fact = nullptr;
    std::array<Knowledge, 2> links{};
  };

  std::vector<Node> nodes_{Node{}};
  std::deque<Fact> facts_;
};

}  // namespace gpulab::emulator

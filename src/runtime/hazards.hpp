// Finds work that is not ordered with other work on the same bytes, or with the host.
//
// While the host has not waited for some work, the pages that it uses are protected, so that the
// host's own access to them faults.
#pragma once

#include <deque>

#include "emulator/observers/footprint.hpp"
#include "runtime/allocations.hpp"
#include "timing/schedule.hpp"

namespace gpulab::runtime {

using emulator::ByteRange;
using emulator::ByteRanges;
using emulator::Footprint;
using timing::Engine;
using timing::Moment;
using timing::Progress;
using timing::Schedule;
using timing::Stream;
using timing::Ticket;

struct Use {
  Ticket ticket;
  std::string by;  // "the kernel add" or "the copy".
  Site site;
  Footprint footprint;
};

class Hazards {
 public:
  Hazards(HostProcess& host, HostFindings& findings) : host_(host), findings_(findings) {}

  // `follows` is what the work is ordered after.
  void add(const Allocation& allocation, Use use, const Progress& follows);
  void forget(const Allocation& allocation) { pending_.erase(allocation.start); }
  // Forgets what the host has waited for, and protects the pages of the rest.
  void settle(const Progress& host);
  // Whether this fault came from our protection, which is then lifted.
  bool explains(const Allocation& allocation, Address address, bool is_write, const Site& site);

 private:
  struct Protection {
    ByteRange from_writes, from_all;

    bool operator==(const Protection&) const = default;
  };

  struct Pending {
    const Allocation* allocation = nullptr;
    std::deque<Use> uses;
    Protection protection;
    bool has_holes = false;
  };

  void protect(Pending& pending);

  HostProcess& host_;
  HostFindings& findings_;
  std::map<Address, Pending> pending_;
};

}  // namespace gpulab::runtime

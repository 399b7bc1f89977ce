#include "results/counters.hpp"

namespace gpulab {
namespace {

static_assert(sizeof(Counters) == all_counters.size() * sizeof(Index), "a counter has no name");

std::optional<double> quotient(Index total, Index count) {
  if (count == 0) return std::nullopt;
  return static_cast<double>(total) / static_cast<double>(count);
}

}  // namespace

Counters& Counters::operator+=(const Counters& other) {
  for (const NamedCounter& counter : all_counters) this->*counter.member += other.*counter.member;
  return *this;
}

std::optional<Index> Counters::named(std::string_view name) const {
  for (const NamedCounter& counter : all_counters) {
    if (name == counter.name) return this->*counter.member;
  }
  return std::nullopt;
}

std::optional<double> Counters::sectors_per_request() const {
  return quotient(global_load_sectors + global_store_sectors + global_atomic_sectors,
                  global_requests());
}

std::optional<double> Counters::active_lanes() const {
  return quotient(thread_instructions, warp_instructions);
}

}  // namespace gpulab

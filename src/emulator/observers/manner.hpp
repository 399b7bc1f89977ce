// The ways to touch memory, and which two of them make a race.
#pragma once

#include "emulator/observer.hpp"

namespace gpulab::emulator {

enum class Manner {
  read,
  cached_read,  // Through the read-only cache.
  guess,
  volatile_read,  // Of data.
  signal,         // An atomic read, or a volatile one of a flag.
  block_read,     // An atomic one of block scope.

  store,
  volatile_store,
  atomic_store,  // Also an exchange whose result is not used.
  sum,
  bound,
  swap,
  block_write,
};
inline constexpr int manner_count = static_cast<int>(Manner::block_write) + 1;

constexpr bool is_write(Manner manner) { return manner >= Manner::store; }
constexpr bool is_store(Manner manner) {
  return is_write(manner) && manner <= Manner::atomic_store;
}
constexpr bool is_volatile(Manner manner) {
  return manner == Manner::volatile_read || manner == Manner::volatile_store;
}
constexpr bool is_strong(Manner manner) {
  return manner > Manner::guess && manner != Manner::store;
}
constexpr AccessKind kind_of(Manner manner) {
  return !is_write(manner)                  ? AccessKind::load
         : manner <= Manner::volatile_store ? AccessKind::store
                                            : AccessKind::atomic;
}

constexpr Manner manner_of(AccessKind kind, Strength strength, const Op& op) {
  using enum Manner;
  if (strength == Strength::block) return kind == AccessKind::load ? block_read : block_write;
  if (kind == AccessKind::store)
    return strength == Strength::plain         ? store
           : strength == Strength::is_volatile ? volatile_store
                                               : atomic_store;
  if (kind == AccessKind::atomic) {
    if (op.flow == Flow::exchanges && !op.is_result_used) return atomic_store;
    return op.purpose == Purpose::sum ? sum : op.purpose == Purpose::bound ? bound : swap;
  }
  if (strength == Strength::read_only) return cached_read;
  if (strength == Strength::device || op.purpose == Purpose::wait || op.purpose == Purpose::signal)
    return signal;
  return op.purpose == Purpose::guess ? guess : strength == Strength::plain ? read : volatile_read;
}

enum class Conflict { never, across_blocks, unless_ordered, always };

constexpr Conflict conflict_between(Manner a, Manner b) {
  using enum Manner;
  const auto either = [=](Manner manner) { return a == manner || b == manner; };
  if (!is_write(a) && !is_write(b)) return Conflict::never;
  if (either(cached_read)) return Conflict::always;
  if (either(read) || either(store) || either(volatile_read)) return Conflict::unless_ordered;
  if (either(guess)) return either(sum) ? Conflict::unless_ordered : Conflict::never;
  if (either(block_read) || either(block_write)) return Conflict::across_blocks;
  // Each is safe by itself, but the result depends on which comes first.
  const bool overwrites = either(volatile_store) || either(atomic_store);
  const bool is_lost = either(sum) || either(bound) || (a == volatile_store && b == a);
  return overwrites && is_lost ? Conflict::unless_ordered : Conflict::never;
}

}  // namespace gpulab::emulator

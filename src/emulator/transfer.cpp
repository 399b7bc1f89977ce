#include "emulator/transfer.hpp"

#include <fmt/core.h>

#include "emulator/block.hpp"
#include "emulator/platform.hpp"

namespace gpulab::emulator {
namespace {

using ptx::Space;

// The arguments of a call are in local memory, so a param address is as good as generic.
Space space_of(Space stated, Address address) {
  return stated == Space::generic || stated == Space::param ? space_at(address) : stated;
}

std::string overrun(const ArrayView& array, Index offset) {
  const bool straddles_the_end = offset >= 0 && offset < array.bytes;
  const std::string element = array.element(straddles_the_end ? array.bytes : offset);
  if (array.is_local) return fmt::format("{} that has {}", element, array.size());
  return fmt::format(
      "{}, but {} has {}{}", element, array.name, array.size(),
      array.bytes == 0
          ? "; an extern __shared__ array gets its size from the launch: the third number in "
            "<<< >>>, or --shared BYTES"
          : "");
}

}  // namespace

Transfer::Transfer(Warp& warp, const Intent& intent, const Lanes<Address>& addresses,
                   LaneMask lanes, Pc pc)
    : warp_(warp),
      intent_(intent),
      addresses_(addresses),
      pc_(pc),
      bytes_(broadcast(nowhere_.data())) {
  first_part_.lanes = 0;
  // Each turn settles the first lane that is left, and all others that are in the same array.
  while (lanes != 0) {
    const Space space = space_of(intent.space, addresses[first_lane(lanes)]);
    lanes &= ~(space == Space::shared  ? locate_shared(lanes)
               : space == Space::local ? locate_local(lanes)
                                       : locate_global(lanes));
  }
  Preparer* const preparer = warp.launch().preparer;
  if (preparer == nullptr || first_part_.lanes == 0) return;
  if (first_part_.space() != Space::shared) preparer->prepare(first_part_);
  for (const Access& part : other_parts_) {
    if (part.space() != Space::shared) preparer->prepare(part);
  }
}

void Transfer::announce() {
  if (first_part_.lanes == 0) return;
  const auto tell = [&](Access& part) {
    part.changed = changed_ & part.lanes;
    warp_.launch().announce(part);
  };
  tell(first_part_);
  for (Access& part : other_parts_) tell(part);

  if (first_part_.is_strong())
    warp_.signalled(addresses_[first_lane(first_part_.lanes)],
                    first_part_.reads() && changed_ == 0);
}

LaneMask Transfer::locate_global(LaneMask lanes) {
  const int first = first_lane(lanes);
  const GlobalMemory& memory = warp_.launch().memory;
  Region* const region = memory.find(addresses_[first]);
  const LaneMask group = lanes & lanes_where([&](int i) {
                           return window_of(addresses_[i]) == window_of(addresses_[first]) &&
                                  memory.find(addresses_[i]) == region;
                         });
  if (region == nullptr) {
    Platform* const platform = warp_.launch().platform;
    if (platform != nullptr &&
        platform->explains_stray({warp_, first, pc_, intent_.kind, addresses_[first]}))
      return group;
    report(FindingKind::out_of_bounds, first, "",
           [&] { return fmt::format("address {:#x}, which is in no buffer", addresses_[first]); });
    if (platform != nullptr) throw Halt{};
    return group;
  }

  const Address start = region->start();
  const auto offsets = make_lanes([&](int i) { return static_cast<u32>(addresses_[i] - start); });
  const LaneMask near = lanes_where([&](int i) { return (addresses_[i] - start) >> 32 == 0; });
  const LaneMask admitted = admit(group, offsets, near, region->size(), start, [&](int lane) {
    return std::pair{view_of(*region, intent_.width), static_cast<Index>(addresses_[lane] - start)};
  });
  add_part(*region, admitted, offsets, 0);
  return group;
}

LaneMask Transfer::locate_shared(LaneMask lanes) {
  const int first = first_lane(lanes);
  const auto low = make_lanes([&](int i) { return static_cast<u32>(addresses_[i]); });
  const std::size_t index = shared_variable_at(low[first]);
  const u32 start = shared_address(index);
  LaneMask group = lanes & lanes_where([&](int i) { return (low[i] ^ start) >> 20 == 0; });
  if (intent_.space != Space::shared) {
    group &= lanes_where([&](int i) { return window_of(addresses_[i]) == shared_window; });
  }

  const Launch& launch = warp_.launch();
  if (index >= launch.code.shared.size()) {
    report(FindingKind::out_of_bounds, first, "",
           [] { return "shared memory far outside all its arrays"; });
    return group;
  }

  const SharedVariable& variable = launch.code.shared[index];
  const Index dynamic_bytes = launch.geometry.dynamic_shared_bytes;
  const auto offsets = make_lanes([&](int i) { return low[i] - start; });
  const LaneMask admitted =
      admit(group, offsets, all_lanes, variable.is_dynamic ? dynamic_bytes : variable.bytes,
            variable.offset, [&](int lane) {
              return std::pair{view_of(variable, dynamic_bytes, intent_.width),
                               Index{static_cast<s32>(offsets[lane])}};
            });
  add_part(warp_.block().shared(), admitted, offsets, variable.offset);
  return group;
}

LaneMask Transfer::locate_local(LaneMask lanes) {
  const auto low = make_lanes([&](int i) { return static_cast<u32>(addresses_[i]); });
  const u32 index = local_array_at(low[first_lane(lanes)]);
  LaneMask group = lanes & lanes_where([&](int i) { return local_array_at(low[i]) == index; });
  if (intent_.space != Space::local) {
    group &= lanes_where([&](int i) { return window_of(addresses_[i]) == local_window; });
  }
  const FrameSlot array = local_array_round(low[first_lane(lanes)]);
  const u32 mark = index < warp_.launch().code.local_arrays.size() ? local_array_mark_of(index) : 0;
  const auto offsets = make_lanes([&](int i) { return low[i] - mark - array.offset; });
  const LaneMask admitted =
      admit(group, offsets, all_lanes, array.bytes, array.offset, [&](int lane) {
        return std::pair{ArrayView{.name = "a local array",
                                   .bytes = array.bytes,
                                   .element_bytes = intent_.width,
                                   .is_local = true},
                         Index{static_cast<s32>(offsets[lane])}};
      });
  const auto in_stack = make_lanes([&](int i) { return offsets[i] + array.offset; });
  const auto bytes_of = [&](int lane) { return &warp_.stack(lane)[in_stack[lane]]; };
  if (admitted == all_lanes) {
    bytes_ = make_lanes(bytes_of);
  } else {
    for (const int lane : each(admitted)) bytes_[lane] = bytes_of(lane);
  }
  const StackAccess access{warp_, intent_.kind, intent_.width, admitted, in_stack};
  warp_.launch().notify(&Observer::stack_accessed, access);
  if (intent_.space != Space::param) {
    if (Follower* const follower = warp_.launch().follower) follower->stack_accessed(access);
    warp_.launch().effort += shared_access_effort;
    Counters& counters = warp_.launch().counters[pc_];
    ++(intent_.kind == AccessKind::load ? counters.local_load_requests
                                        : counters.local_store_requests);
  }
  return group;
}

// Where in the stack it lies. An address that names no array may reach the whole stack, and so may
// one into a function that is running more than once.
FrameSlot Transfer::local_array_round(u32 address) const {
  const Activation* const innermost = warp_.paths().current().activation.get();
  const FrameSlot whole{0, innermost->frame_end()};
  const auto& arrays = warp_.launch().code.local_arrays;
  if (local_array_at(address) >= arrays.size()) return whole;
  const LocalArray& array = arrays[local_array_at(address)];
  for (const Activation* call = innermost; call != nullptr; call = call->caller.get()) {
    if (call->routine != array.routine) continue;
    return call->saved.empty() ? FrameSlot{call->frame + array.slot.offset, array.slot.bytes}
                               : whole;
  }
  return whole;
}

// Those of `lanes` that lie within an array of `bytes`, which starts `shift` bytes past an aligned
// address, and are aligned themselves. Only for the `near` lanes do 32 bits hold the offset.
template <class Describe>
LaneMask Transfer::admit(LaneMask lanes, const Lanes<u32>& offsets, LaneMask near, Index bytes,
                         u32 shift, Describe describe) {
  const u32 width = intent_.width;
  const auto last = static_cast<u32>(bytes - width);
  const LaneMask inside =
      bytes < width ? 0 : near & lanes_where([&](int i) { return offsets[i] <= last; });
  const LaneMask aligned =
      lanes_where([&](int i) { return ((offsets[i] + shift) & (width - 1)) == 0; });

  if (const LaneMask outside = lanes & ~inside) {
    const std::pair<ArrayView, Index> place = describe(first_lane(outside));
    Index farthest = place.second;
    for (const int lane : each(outside))
      farthest = std::max<Index>(farthest, static_cast<s32>(offsets[lane]));
    report(
        FindingKind::out_of_bounds, first_lane(outside), place.first.name,
        [&] { return overrun(place.first, place.second); },
        ceil_div(farthest + width - bytes, place.first.element_bytes),
        bytes == 0 ? Clue::no_dynamic_shared : Clue::none);
  }
  if (const LaneMask misaligned = lanes & inside & ~aligned) {
    const std::pair<ArrayView, Index> place = describe(first_lane(misaligned));
    report(FindingKind::misaligned, first_lane(misaligned), place.first.name, [&] {
      return fmt::format("{0} bytes at once at {1}, whose address is not a multiple of {0}", width,
                         place.first.element(place.second));
    });
  }
  return lanes & inside & aligned;
}

void Transfer::add_part(Region& region, LaneMask lanes, const Lanes<u32>& offsets, u32 shift) {
  if (lanes == 0) return;
  // Two arrays of one shared memory make one part.
  const bool is_first = first_part_.lanes == 0;
  Access& part =
      is_first || first_part_.region == &region ? first_part_ : other_parts_.emplace_back();
  part.warp = &warp_;
  part.pc = pc_;
  part.kind = intent_.kind;
  part.strength = intent_.strength;
  part.acquires = intent_.acquires;
  part.stage = intent_.stage;
  part.width = intent_.width;
  part.region = &region;
  part.continues = &part != &first_part_ && first_part_.space() == region.space();
  part.lanes |= lanes;

  std::byte* const start = region.bytes().data();
  if (is_first) part.offsets = make_lanes([&](int i) { return offsets[i] + shift; });
  if (lanes == all_lanes) {
    bytes_ = make_lanes([&](int i) { return start + part.offsets[i]; });
    return;
  }
  for (const int lane : each(lanes))
    bytes_[lane] = start + (part.offsets[lane] = offsets[lane] + shift);
}

void Transfer::report(FindingKind kind, int lane, const std::string& array,
                      const std::function<std::string()>& what, Index elements_past,
                      Clue clue) const {
  Launch& launch = warp_.launch();
  launch.findings.report(
      {.kind = kind,
       .where = launch.source(pc_ == warp_.pc() ? warp_.users_pc() : pc_),
       .array = array,
       .clue = clue,
       .overrun = elements_past},
      [&] { return fmt::format("{} {} {}", warp_.thread_name(lane), verb(intent_.kind), what()); });
}

}  // namespace gpulab::emulator

#include "emulator/crew.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "emulator/hand.hpp"
#include "emulator/platform.hpp"
#include "os/parallel.hpp"

namespace gpulab::emulator {
namespace {

// Of the first blocks, and of those that a hand takes at a time.
constexpr Index stint_effort = 1 << 16;

// Nothing if a buffer is both updated by atomics and used otherwise.
std::optional<Rights> rights_for(const FootprintRecorder& first_blocks) {
  Rights rights;
  for (const auto& [start, touched] : first_blocks.touched) {
    const bool is_updated = touched.has(AccessKind::atomic);
    if (is_updated && (touched.has(AccessKind::load) || touched.has(AccessKind::store)))
      return std::nullopt;
    if (is_updated) rights.updated.push_back(touched.region);
    if (touched.has(AccessKind::store)) rights.written.push_back(touched.region);
  }
  return rights;
}

Index excess_of(const std::optional<AccessPicture>& picture) {
  return picture ? picture->cost - picture->least_cost : std::numeric_limits<Index>::min();
}

}  // namespace

class Crew::Bet {
 public:
  Bet(Crew& crew, Rights rights, Index first, const Pace& pace)
      : crew_(crew),
        launch_(crew.launch_),
        rights_(std::move(rights)),
        pace_(pace),
        stint_blocks_(ceil_div(stint_effort * first, launch_.effort - pace.effort_at_start)),
        next_(first),
        finished_(first),
        effort_(launch_.effort),
        worst_(crew.worst_) {}

  bool play() {
    std::vector<Region*> changed = rights_.written;
    changed.insert(changed.end(), rights_.updated.begin(), rights_.updated.end());
    Index saved_bytes = crew_.cache_.bytes_of_state();
    for (const Region* region : changed) saved_bytes += 2 * region->size();
    const Index effort_left =
        (effort_ - pace_.effort_at_start) / finished_ * (pace_.blocks - finished_);
    if (effort_left < 4 * (stint_effort + bulk_effort(saved_bytes))) return false;

    Cache cache_before = crew_.cache_.copy();
    std::vector<Region::Contents> before;
    for (Region* region : changed) before.push_back(region->open_to_threads());
    hands_.resize(std::min(usable_cores(), ceil_div(pace_.blocks - finished_, stint_blocks_)));
    parallel_for(std::ssize(hands_), 1, [this](Index hand, Index /*end*/) { work(hand); });

    const bool is_won = !is_lost_ && hand_in();
    for (std::size_t k = 0; k < changed.size(); ++k)
      changed[k]->close_to_threads(is_won ? nullptr : &before[k]);
    if (!is_won) crew_.cache_ = std::move(cache_before);
    if (interruption_) std::rethrow_exception(interruption_);
    return is_won;
  }

 private:
  void work(Index index) try {
    hands_[index] =
        std::make_unique<Hand>(launch_, crew_.checks_.analyses, rights_, crew_.keeps_footprints_);
    const Index most_effort =
        launch_.platform != nullptr ? pace_.budget.total() : pace_.budget.per_block();
    const std::function<void(Index)> pause = [&](Index effort_of_block) {
      if (is_lost_ || effort_of_block >= most_effort) throw Halt{};
      if (index == 0 && launch_.platform != nullptr) show_progress();
    };
    for (Index first = 0; (first = next_.fetch_add(stint_blocks_)) < pace_.blocks;)
      finish_in_order(
          first, hands_[index]->run(first, std::min(stint_blocks_, pace_.blocks - first), pause));
  } catch (...) {
    is_lost_ = true;  // If it matters, it will happen again when the blocks run in turn.
  }

  void show_progress() try {
    launch_.platform->progressed(
        std::min(1.0, static_cast<double>(next_) / static_cast<double>(pace_.blocks)));
  } catch (...) {
    interruption_ = std::current_exception();
    throw;
  }

  // One hand at a time does what is due, for all of them. The others go on, unless it falls behind.
  void finish_in_order(Index first, Stint stint) {
    std::unique_lock lock(mutex_);
    waiting_.emplace(first, std::move(stint));
    has_caught_up_.wait(lock,
                        [&] { return !is_finishing_ || waiting_.size() < 4 * hands_.size(); });
    if (std::exchange(is_finishing_, true)) return;
    while (const auto due = waiting_.extract(finished_)) {
      has_caught_up_.notify_one();
      lock.unlock();
      finish(due.mapped());
      lock.lock();
    }
    is_finishing_ = false;
    has_caught_up_.notify_all();
  }

  void finish(const Stint& stint) try {
    for (const Index effort : stint.efforts) pace_.require_time(effort_ += effort, ++finished_);
    stint.sectors.replay(crew_.cache_, counters_);
    for (const auto& update : stint.atomics) update();
    if (excess_of(stint.worst) > excess_of(worst_)) worst_ = stint.worst;
  } catch (...) {
    is_lost_ = true;
  }

  // False, with nothing handed in, if two hands have used the same bytes.
  bool hand_in() {
    FootprintRecorder all;
    all.absorb(*crew_.checks_.footprints);
    if (!std::ranges::all_of(hands_,
                             [&](const auto& hand) { return all.absorb(hand->footprints()); }))
      return false;
    *crew_.checks_.footprints = std::move(all);
    for (const auto& hand : hands_) {
      for (Pc pc = 0; pc < counters_.size(); ++pc) counters_[pc] += hand->counters()[pc];
      crew_.checks_.barriers.has_seen_return |= hand->has_seen_return();
    }
    launch_.counters = std::move(counters_);
    launch_.effort = effort_;
    crew_.worst_ = worst_;
    return true;
  }

  Crew& crew_;
  Launch& launch_;
  const Rights rights_;
  const Pace& pace_;
  const Index stint_blocks_;
  std::vector<std::unique_ptr<Hand>> hands_;
  std::atomic<Index> next_;
  std::atomic<bool> is_lost_ = false;
  std::exception_ptr interruption_;

  std::mutex mutex_;
  std::condition_variable has_caught_up_;
  std::map<Index, Stint> waiting_;
  bool is_finishing_ = false;

  // Only for the hand that is finishing.
  Index finished_, effort_;
  std::optional<AccessPicture> worst_;
  std::vector<Counters> counters_ = launch_.counters;
};

Crew::Crew(Launch& launch, Checks& checks, Cache& cache, std::optional<AccessPicture>& worst)
    : launch_(launch),
      checks_(checks),
      cache_(cache),
      worst_(worst),
      has_decided_(launch.geometry.grid.count() < 3 ||
                   launch.geometry.order.kind == RunOrder::Kind::shuffled ||
                   launch.tracer != nullptr || checks.aliasing.is_needed()),
      keeps_footprints_(checks.footprints != nullptr) {
  if (!has_decided_ && !keeps_footprints_) checks.footprints = &own_footprints_;
}

bool Crew::takes_over(Index next, const Pace& pace) {
  if (has_decided_ || launch_.effort - pace.effort_at_start < stint_effort) return false;
  has_decided_ = true;
  const std::optional<Rights> rights = rights_for(*checks_.footprints);
  const bool has_run = rights && Bet(*this, *rights, next, pace).play();
  if (!keeps_footprints_) checks_.footprints = nullptr;
  return has_run;
}

}  // namespace gpulab::emulator

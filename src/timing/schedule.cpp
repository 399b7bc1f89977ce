#include "timing/schedule.hpp"

namespace gpulab::timing {

bool Progress::covers(Ticket ticket) const {
  const auto found = done.find(ticket.stream);
  return found != done.end() && found->second >= ticket.number;
}

void Progress::learn_order(const Progress& other) {
  for (const auto& [stream, number] : other.done) done[stream] = std::max(done[stream], number);
}

void Progress::wait_for(const Progress& other) {
  learn_order(other);
  time.catch_up(other.time);
}

Stream& Schedule::add_stream(bool is_blocking) {
  const Index id = next_id_++;
  return streams_[id] = {id, is_blocking};
}

void Schedule::remove(Stream& stream) {
  (stream.is_blocking ? removed_blocking_ : removed_).wait_for(stream.tail);
  streams_.erase(streams_.find(stream.id));
}

void Schedule::approach(Stream& stream) {
  stream.tail.wait_for(host_);
  if (stream.id != 0) {
    if (stream.is_blocking) stream.tail.wait_for(default_stream().tail);
    return;
  }
  stream.tail.wait_for(removed_blocking_);
  for (const auto& [id, other] : streams_) {
    if (id != 0 && other.is_blocking) stream.tail.wait_for(other.tail);
  }
}

Ticket Schedule::begin(Stream& stream) {
  approach(stream);
  return {stream.id, ++stream.tail.done[stream.id]};
}

double Schedule::finish(Stream& stream, Engine engine, double microseconds) {
  Moment start = stream.tail.time;
  if (engine != Engine::none) start.catch_up(free_at_[engine]);
  stream.tail.time = free_at_[engine] = start + microseconds;
  return start.modelled;
}

Progress Schedule::whole_device() const {
  Progress all = removed_;
  all.wait_for(removed_blocking_);
  for (const auto& [id, stream] : streams_) all.wait_for(stream.tail);
  return all;
}

}  // namespace gpulab::timing

// Which work is ordered before which, and when a GPU would do it.
//
// Work is carried out at once, in the order of the calls, which is always an order that CUDA
// allows. What other orders it allows is worked out here, with a vector clock for each stream.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include "core/geometry.hpp"

namespace gpulab::runtime {
struct Capture;
}

namespace gpulab::timing {

// In microseconds. The host's own time differs from run to run, so only events count it.
struct Moment {
  double modelled = 0, with_host = 0;

  void catch_up(const Moment& other) {
    *this = {std::max(modelled, other.modelled), std::max(with_host, other.with_host)};
  }
  Moment operator+(double time) const { return {modelled + time, with_host + time}; }
};

// The place of one piece of work in its stream.
struct Ticket {
  Index stream = 0, number = 0;
};

// All that is sure to be done at some point.
struct Progress {
  std::map<Index, Index> done;  // By stream.
  Moment time;

  bool covers(Ticket ticket) const;
  void learn_order(const Progress& other);
  void wait_for(const Progress& other);
};

struct Stream {
  Index id = 0;
  bool is_blocking = true;  // It takes turns with the default stream.
  int priority = 0;
  Progress tail;
  std::shared_ptr<runtime::Capture> capture;  // While its work is only written down.
};

// A part of the GPU that does one thing at a time. A small kernel or copy needs none to itself.
enum class Engine { none, compute, to_device, to_host };

class Schedule {
 public:
  Schedule() { add_stream(true); }

  Stream& default_stream() { return streams_.at(0); }
  Stream& add_stream(bool is_blocking);
  Stream& stream(Index id) { return streams_.at(id); }
  // What it still holds counts for the whole device.
  void remove(Stream& stream);
  std::map<Index, Stream>& streams() { return streams_; }

  // One for all its threads, since what orders those cannot be seen.
  Progress& host() { return host_; }

  // Makes what is put in the stream next follow all that it must.
  void approach(Stream& stream);
  // The stream's tail then tells what the new work follows.
  Ticket begin(Stream& stream);
  // Gives the time at which it starts.
  double finish(Stream& stream, Engine engine, double microseconds);

  Progress whole_device() const;

 private:
  std::map<Index, Stream> streams_;
  Index next_id_ = 0;
  Progress host_, removed_, removed_blocking_;
  std::map<Engine, Moment> free_at_;
};

}  // namespace gpulab::timing

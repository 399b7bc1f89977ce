#include "core/text.hpp"
#include "labs/multiply_add.hpp"

namespace gpulab::labs {
namespace {

constexpr std::array stages{"copy in", "compute", "copy out"};

// A stream for one chunk of the data, and the events that mark the end of each of its stages.
struct Lane {
  explicit Lane(Host& host)
      : stream(host.make_stream()), ends{host.make_event(), host.make_event(), host.make_event()} {}

  OwnedStream stream;
  std::array<Event, stages.size()> ends;
};

struct Pipeline {
  Pipeline(Host& host, Index chunks) : start(host.make_event()) {
    while (std::ssize(lanes) < chunks) lanes.emplace_back(host);
  }

  Event start;
  std::vector<Lane> lanes;

  // When each chunk finished a stage, in microseconds.
  std::vector<double> ends_of(Host& host, std::size_t stage) const {
    std::vector<double> ends;
    for (const Lane& lane : lanes) ends.push_back(host.microseconds(start, lane.ends[stage]));
    return ends;
  }

  // Events tell when a stage ended. It began once both its chunk and its engine were free. An
  // engine need not take the chunks in the order in which they were queued.
  Figure timeline(Host& host) const {
    Figure figure{FigureKind::timeline, "In " + counted(std::ssize(lanes), "stream")};
    std::vector<double> chunk_free(lanes.size());
    for (std::size_t stage = 0; stage < stages.size(); ++stage) {
      const std::vector<double> ends = ends_of(host, stage);
      std::vector<double> spans;
      for (std::size_t chunk = 0; chunk < lanes.size(); ++chunk) {
        double begin = chunk_free[chunk];
        for (const double other : ends) {
          if (other < ends[chunk]) begin = std::max(begin, other);
        }
        spans.insert(spans.end(), {begin, ends[chunk]});
      }
      chunk_free = ends;
      figure.rows.push_back(row_of(stages[stage], spans));
    }
    return figure;
  }
};

}  // namespace

void streams(Lab& lab) {
  const Index n = lab.integer("n");
  const Index steps = lab.integer("work");
  // Only a copy of pinned memory can go on while the host does something else.
  const auto in = lab.input("in", n, multiply_add::input).kept_in(Memory::pinned);
  const auto out =
      lab.output<float>("out", n, multiply_add::expected(in, steps)).kept_in(Memory::pinned);
  const auto on_device = lab.scratch<float>("on_device", n);

  const auto in_chunks = [=](Variant& v, Index streams) {
    const Index chunk = round_up(ceil_div(n, streams), 4);  // The kernel loads 16 bytes at a time.
    const auto pipeline = std::make_shared<std::optional<Pipeline>>();
    v.call([=, kernel = multiply_add::Launcher(v, chunk)](Host& host) {
      if (!*pipeline) pipeline->emplace(host, ceil_div(n, chunk));
      const Event& start = (*pipeline)->start;
      host.record(start, host.stream());
      for (Index first = 0; const Lane& lane : (*pipeline)->lanes) {
        const Index count = std::min(chunk, n - first);
        float* const part = on_device.data() + first;
        auto* const stream = lane.stream.get();
        host.make_wait(stream, start);
        host.copy(stream, part, in.data() + first, count);
        host.record(lane.ends[0], stream);
        kernel(host, stream, part, part, count, steps);
        host.record(lane.ends[1], stream);
        host.copy(stream, out.data() + first, part, count);
        host.record(lane.ends[2], stream);
        host.make_wait(host.stream(), lane.ends.back());
        first += count;
      }
    });
    v.review_time([=](Review& review) {
      review.call([&](Host& host) { review.draw((*pipeline)->timeline(host)); });
    });
  };

  lab.variant("serial", [=](Variant& v) { in_chunks(v, 1); });
  lab.variant("overlapped", [=](Variant& v) { in_chunks(v, v.integer("streams")); });
}

}  // namespace gpulab::labs

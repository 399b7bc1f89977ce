#include "worker/protocol.hpp"

#include "course/formats/json_keys.hpp"
#include "results/formats/json_keys.hpp"
#include "results/formats/result_json.hpp"

// A variant goes as the place of its alternative, and that alternative's value.
template <class... Alternatives>
struct nlohmann::adl_serializer<std::variant<Alternatives...>> {
  using Variant = std::variant<Alternatives...>;

  static void to_json(gpulab::Json& json, const Variant& variant) {
    std::visit(
        [&](const auto& held) {
          json = gpulab::Json::array({variant.index(), held});
        },
        variant);
  }

  static void from_json(const gpulab::Json& json, Variant& variant) {
    constexpr std::array<Variant (*)(const gpulab::Json&), sizeof...(Alternatives)> readers{
        [](const gpulab::Json& held) { return Variant(held.get<Alternatives>()); }...};
    variant = readers.at(json.at(0))(json.at(1));
  }
};

template <>
struct nlohmann::adl_serializer<gpulab::Result> {
  static void to_json(gpulab::Json& json, const gpulab::Result& result) {
    json = gpulab::result_as_message(result);
  }

  static void from_json(const gpulab::Json& json, gpulab::Result& result) {
    result = gpulab::result_from_message(json);
  }
};

namespace gpulab {

void fields(DeviceChoice& choice, auto field) {
  field("kind", choice.kind);
  field("ordinal", choice.ordinal);
  field("model", choice.model);
  field("guard_zones", choice.guard_zones);
}

void fields(Row& row, auto field) {
  field("lab", row.lab);
  field("variant", row.variant);
  field("params", row.params);
  field("objection", row.objection);
  field("ends_problem", row.ends_problem);
  field("full_params", row.full_params);
}

void fields(UserLaunch& launch, auto field) {
  field("file", launch.file);
  field("kernel", launch.kernel);
  field("grid", launch.grid);
  field("block", launch.block);
  field("shared_bytes", launch.shared_bytes);
  field("arguments", launch.arguments);
  field("saves", launch.saves);
}

void fields(Tiling& tiling, auto field) {
  field("block", tiling.block);
  field("tile", tiling.tile);
  field("grid", tiling.grid);
  field("shared_bytes", tiling.shared_bytes);
}

void fields(Sandbox& sandbox, auto field) { field("readable", sandbox.readable); }

namespace exercises {

void fields(Submission& submission, auto field) {
  field("file", submission.file);
  field("lab", submission.lab);
  field("tiling", submission.tiling);
  field("only", submission.only);
  field("sandbox", submission.sandbox);
}

}  // namespace exercises

void fields(MarkSubmission& task, auto field) { field("submission", task.submission); }

void fields(TimeSubmission& task, auto field) {
  field("submission", task.submission);
  field("row", task.row);
}

void fields(TraceRequest& trace, auto field) {
  field("block", trace.block);
  field("warp", trace.warp);
  field("steps", trace.steps);
}

void fields(RunOptions& options, auto field) {
  field("seed", options.seed);
  field("cache", options.cache);
  field("timeout_seconds", options.timeout_seconds);
  field("once", options.once);
  field("by_line", options.by_line);
  field("reviews", options.reviews);
  field("analyses", options.analyses);
  field("strict", options.is_strict);
  field("counters", options.counters);
  field("counts_on_twin", options.counts_on_twin);
  field("other_orders", options.other_orders);
  field("trace", options.trace);
}

namespace request {

void fields(Discover& discover, auto field) { field("kind", discover.kind); }

void fields(Open& open, auto field) {
  field("device", open.device);
  field("course", open.course);
}

void fields(Refresh& /*refresh*/, auto /*field*/) {}

void fields(Perform& perform, auto field) {
  field("task", perform.task);
  field("options", perform.options);
}

}  // namespace request

namespace reply {

void fields(Devices& found, auto field) { field("devices", found.devices); }

void fields(Performed& performed, auto field) {
  field("result", performed.result);
  field("worker_is_spent", performed.worker_is_spent);
}

void fields(Refused& refused, auto field) {
  field("kind", refused.kind);
  field("message", refused.message);
}

}  // namespace reply

namespace {

// Not as JSON text, which must be UTF-8: a path may be any bytes.
std::string to_bytes(const Json& message) {
  std::string bytes;
  Json::to_cbor(message, bytes);
  return bytes;
}

}  // namespace

std::string encode(const Request& request) { return to_bytes(request); }
std::string encode(const Reply& reply) { return to_bytes(reply); }
Request decode_request(const std::string& bytes) { return Json::from_cbor(bytes); }
Reply decode_reply(const std::string& bytes) { return Json::from_cbor(bytes); }

}  // namespace gpulab

#include "course/formats/listing.hpp"

#include "results/formats/json_writer.hpp"
#include "results/formats/params_json.hpp"

namespace gpulab {
namespace {

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json param_json(const ParamSpec& param) {
  Json json{{"name", param.name},
            {"type", param.type},
            {"help", param.help},
            {"default", text_or_null(param.gpu_default)},
            {"emulator_default", text_or_null(param.emulator_default)},
            {"follows", text_or_null(param.follows)}};
  if (param.is_optional()) return json;
  json.update(param.allowed.empty() ? Json{{"min", param.min}, {"max", param.max}}
                                    : Json{{"allowed", param.allowed}});
  return json;
}

Json variant_json(const VariantSpec& variant) {
  return {{"id", variant.id},
          {"summary", variant.summary},
          {"params", variant.params},
          {"baseline", variant.baseline},
          {"emulable", variant.emulable},
          {"min_capability", variant.min_capability}};
}

}  // namespace

std::string course_listing_json(const Course& course) {
  Json labs = Json::array();
  for (const LabSpec& lab : course.labs) {
    Json entry{{"id", lab.id},
               {"title", lab.title},
               {"summary", lab.summary},
               {"needs_gpu", false},
               {"has_exercise", lab.exercise.has_value()},
               {"topics", lab.topics},
               {"variants", Json::array()},
               {"params", Json::array()}};
    for (const VariantSpec& variant : lab.variants) entry["variants"] += variant_json(variant);
    for (const ParamSpec& param : lab.params) entry["params"] += param_json(param);
    labs.push_back(entry);
  }
  return stamped_json({{"labs", labs}});
}

}  // namespace gpulab

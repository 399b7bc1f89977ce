#include "report/json.hpp"

#include "core/build_info.hpp"
#include "runner/records.hpp"

namespace gpulab {
namespace {

std::string document_text(const Json& content) {
  Json document{{"schema", schema_version}, {"gpulab", build::version}};
  document.update(content);
  return to_text(document, 2) + "\n";
}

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

std::string results_json(const Document& document) {
  // Each file's text stands once; a result keeps only the names of its files.
  Json results = document.results;
  Json sources = Json::object();
  for (Json& result : results) {
    Json names = Json::array();
    for (const auto& file : result["sources"].items()) {
      std::string name = file.key();
      for (int version = 2; sources.value(name, file.value()) != file.value(); ++version)
        name = fmt::format("{}{}{})", file.key(), version_mark, version);
      names.push_back(name);
      sources[name] = file.value();
    }
    result["sources"] = names;
  }
  return document_text({{"created", document.created},
                        {"command", document.command},
                        {"seed", document.seed},
                        {"device", document.device},
                        {"results", results},
                        {"sources", sources}});
}

std::string catalogue_json(const Catalogue& catalogue) {
  Json labs = Json::array();
  for (const LabSpec& lab : catalogue.labs) {
    Json entry{{"id", lab.id},
               {"title", lab.title},
               {"summary", lab.summary},
               {"needs_gpu", lab.needs_gpu()},
               {"has_exercise", lab.exercise.has_value()},
               {"topics", lab.topics}};
    for (const VariantSpec& variant : lab.variants) entry["variants"] += variant_json(variant);
    for (const ParamSpec& param : lab.params) entry["params"] += param_json(param);
    labs.push_back(entry);
  }
  return document_text({{"labs", labs}});
}

std::string devices_json(const std::vector<DeviceInfo>& devices) {
  return document_text({{"devices", devices}});
}

std::string occupancy_json(const GpuSpec& gpu, const BlockNeeds& needs) {
  Json limits;
  const auto blocks = block_limits(gpu, needs);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    limits[std::string(names_of(Limiter{})[i])] = blocks[i] == no_limit ? Json() : Json(blocks[i]);
  }
  return document_text({{"gpu", gpu},
                        {"block", needs.threads},
                        {"registers", needs.registers_per_thread},
                        {"shared_bytes", needs.shared_bytes},
                        {"occupancy", calculate_occupancy(gpu, needs)},
                        {"block_limits", limits}});
}

}  // namespace gpulab

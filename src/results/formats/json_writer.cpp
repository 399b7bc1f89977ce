#include "results/formats/json_writer.hpp"

#include "core/build_info.hpp"
#include "results/formats/json_keys.hpp"
#include "results/formats/result_json.hpp"

namespace gpulab {
namespace {

// Each file's text stands once in a document, and a result keeps only the names of its files.
class SourceList {
 public:
  Json names_for(const Sources& sources) {
    Json names = Json::array();
    for (const auto& [file, source] : sources) {
      auto& versions = versions_[file];
      const auto [entry, is_new] = versions.emplace(source, versions.size() + 1);
      const std::string name =
          entry->second == 1 ? file : fmt::format("{}{}{})", file, version_mark, entry->second);
      if (is_new) texts_.emplace_back(name, source.text());
      names.push_back(name);
    }
    return names;
  }

  Json texts() && { return std::move(texts_); }

 private:
  std::map<std::string, std::map<SourceText, std::size_t>> versions_;
  Json::object_t texts_;
};

}  // namespace

std::string stamped_json(Json content) {
  Json document{{"schema", schema_version}, {"gpulab", build::version}};
  for (const auto& item : content.items()) document[item.key()] = std::move(item.value());
  return to_text(document, 2) + "\n";
}

std::string results_json(const Document& document) {
  Json content{{"created", document.created}, {"command", document.command},
               {"seed", document.seed},       {"device", document.device},
               {"results", Json::array()},    {"sources", nullptr}};
  SourceList sources;
  for (const Result& result : document.results) {
    content["results"].emplace_back(result_to_json(result))["sources"] =
        sources.names_for(result.code.sources);
  }
  if (document.program) {
    content["program"] = *document.program;
    content["program"]["sources"] = sources.names_for(document.program->sources);
  }
  content["sources"] = std::move(sources).texts();
  return stamped_json(std::move(content));
}

std::string devices_json(const std::vector<DeviceInfo>& devices) {
  return stamped_json({{"devices", devices}});
}

std::string occupancy_json(const GpuSpec& gpu, const BlockNeeds& needs) {
  Json limits;
  const auto blocks = block_limits(gpu, needs);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    limits[std::string(names_of(Limiter{})[i])] = blocks[i] == no_limit ? Json() : Json(blocks[i]);
  }
  return stamped_json({{"gpu", gpu},
                       {"block", needs.threads},
                       {"registers", needs.registers_per_thread},
                       {"shared_bytes", needs.shared_bytes},
                       {"occupancy", calculate_occupancy(gpu, needs)},
                       {"block_limits", limits}});
}

}  // namespace gpulab

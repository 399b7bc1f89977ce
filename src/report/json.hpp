// What --json writes. docs/results.schema.json describes it.
#pragma once

#include <string>
#include <vector>

#include "runner/catalogue.hpp"
#include "runner/result.hpp"

namespace gpulab {

inline constexpr int schema_version = 1;
// Follows the name of a file whose text changed between two results.
inline constexpr std::string_view version_mark = " (version ";

std::string results_json(const Document& document);
std::string catalogue_json(const Catalogue& catalogue);
std::string devices_json(const std::vector<DeviceInfo>& devices);
std::string occupancy_json(const GpuSpec& gpu, const BlockNeeds& needs);

}  // namespace gpulab

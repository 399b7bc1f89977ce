// Parameters as a JSON object, in their order.
#pragma once

#include "json/json.hpp"
#include "results/params.hpp"

namespace nlohmann {

template <>
struct adl_serializer<gpulab::Value> {
  static void to_json(gpulab::Json& json, const gpulab::Value& value) {
    std::visit([&](const auto& held) { json = held; }, value);
  }
  static void from_json(const gpulab::Json& json, gpulab::Value& value) {
    if (json.is_string()) {
      value = json.get<std::string>();
    } else if (json.is_number_integer()) {
      value = json.get<gpulab::Index>();
    } else {
      value = json.get<double>();
    }
  }
};

template <>
struct adl_serializer<gpulab::Params> {
  static void to_json(gpulab::Json& json, const gpulab::Params& params) {
    json = gpulab::Json::object();
    for (const auto& [name, value] : params) json[name] = value;
  }
  static void from_json(const gpulab::Json& json, gpulab::Params& params) {
    for (const auto& item : json.items()) {
      params.push_back({item.key(), item.value().get<gpulab::Value>()});
    }
  }
};

}  // namespace nlohmann

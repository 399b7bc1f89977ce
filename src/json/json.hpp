// How gpulab's types are written as JSON and read back.
//
// A record takes part by defining fields(record, field), which calls field(key, member) for each
// member. That one list serves both directions.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "core/error.hpp"
#include "core/geometry.hpp"
#include "core/names.hpp"
#include "core/source_text.hpp"

namespace gpulab {

using Json = nlohmann::ordered_json;

struct AnyField {
  void operator()(const char* /*key*/, auto& /*member*/) const {}
};

template <class T>
concept Record = requires(T& record) {
  fields(record, AnyField{});
};

// Bytes that are not UTF-8, as in a source saved in an old encoding, become U+FFFD.
inline std::string to_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace gpulab

namespace nlohmann {

template <gpulab::Record T>
struct adl_serializer<T> {
  static void to_json(gpulab::Json& json, const T& record) {
    json = gpulab::Json::object();
    fields(const_cast<T&>(record),
           [&](const char* key, const auto& member) { json[key] = member; });
  }
  static void from_json(const gpulab::Json& json, T& record) {
    fields(record, [&]<class Member>(const char* key, Member& member) {
      if (json.contains(key)) member = json[key].template get<Member>();
    });
  }
};

template <gpulab::NamedEnum Enum>
struct adl_serializer<Enum> {
  static void to_json(gpulab::Json& json, Enum value) { json = gpulab::name_of(value); }
  static void from_json(const gpulab::Json& json, Enum& value) {
    const auto known = gpulab::from_name<Enum>(json.get<std::string>());
    if (!known) throw gpulab::UsageError("{} is not a known name", json.dump());
    value = *known;
  }
};

template <class T>
struct adl_serializer<std::optional<T>> {
  static void to_json(gpulab::Json& json, const std::optional<T>& value) {
    json = value ? gpulab::Json(*value) : gpulab::Json();
  }
  static void from_json(const gpulab::Json& json, std::optional<T>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.get<T>());
  }
};

template <>
struct adl_serializer<gpulab::Dim3> {
  static void to_json(gpulab::Json& json, gpulab::Dim3 shape) {
    json = {shape.x, shape.y, shape.z};
  }
  static void from_json(const gpulab::Json& json, gpulab::Dim3& shape) {
    json.at(0).get_to(shape.x);
    json.at(1).get_to(shape.y);
    json.at(2).get_to(shape.z);
  }
};

template <>
struct adl_serializer<gpulab::SourceText> {
  static void to_json(gpulab::Json& json, const gpulab::SourceText& source) {
    json = source.text();
  }

  static void from_json(const gpulab::Json& json, gpulab::SourceText& source) {
    source = json.get<std::string>();
  }
};

}  // namespace nlohmann

// A value in a JSON file that a person wrote. It knows where it is, so that every error can name
// the file and the key.
#pragma once

#include "json/json_file.hpp"

namespace gpulab {

class Node {
 public:
  // `json` must outlive this and all that come from it.
  Node(const Json& json, std::string file) : json_(&json), file_(std::move(file)) {}

  const Json& json() const { return *json_; }
  const std::string& key() const { return key_; }
  bool has(const std::string& key) const { return json_->contains(key); }

  // Null if there is no such key.
  Node operator[](const std::string& key) const;
  Node required(const std::string& key) const;

  // Of a list, and of an object. Null has none.
  std::vector<Node> items() const;
  std::vector<Node> members() const;

  void allow_only(const std::vector<std::string>& keys) const;

  template <class T>
  T as() const {
    return located([&] { return json_->get<T>(); });
  }

  template <class T>
  T value_or(const T& otherwise) const {
    return json_->is_null() ? otherwise : as<T>();
  }

  // A string or a number, as it would be typed. Empty for null.
  std::string text() const;

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... arguments) const {
    throw UsageError("{}: {}{}{}", file_, path_, path_.empty() ? "" : ": ",
                     fmt::format(format, std::forward<Args>(arguments)...));
  }

  // Blames this value for whatever `work` throws.
  template <class Work>
  std::invoke_result_t<Work> located(const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      refuse("{}", error.what());
    } catch (const Json::exception& error) {
      refuse("{}", message_of(error));
    }
  }

  void require_among(const std::string& name, const std::vector<std::string>& known,
                     std::string_view what) const;

 private:
  Node child(const Json& json, const std::string& key, const std::string& step) const;
  void require_object() const;

  const Json* json_;
  std::string file_, path_, key_;
};

}  // namespace gpulab

#include "json/json_file.hpp"

#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "os/files.hpp"
#include "os/interrupt.hpp"

namespace gpulab {
namespace {

// Builds a document from the parser's events. The library's own builders take quadratic time: one
// to limit the depth, and both to keep the order of keys.
class DocumentBuilder final : public Json::json_sax_t {
 public:
  DocumentBuilder(std::string name, std::size_t size) : name_(std::move(name)), size_(size) {}

  Json document() && { return std::move(open_.front().values.front()); }

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(value); }
  bool binary(binary_t& value) override { return add(value); }

  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_array() override { return add(close().values); }

  bool start_object(std::size_t /*size*/) override { return open(); }
  bool key(string_t& name) override {
    open_.back().keys.push_back(name);
    return true;
  }
  // Of two members with one key, the later counts.
  bool end_object() override {
    auto [keys, values] = close();
    Json::object_t object;
    object.reserve(keys.size());
    std::map<std::string_view, Json*> members;
    for (std::size_t k = 0; k < keys.size(); ++k) {
      Json*& member = members[keys[k]];
      if (member == nullptr) member = &object.emplace_back(keys[k], nullptr).second;
      *member = std::move(values[k]);
    }
    return add(std::move(object));
  }

  bool parse_error(std::size_t at, const std::string& /*token*/,
                   const Json::exception& error) override {
    if (dynamic_cast<const Json::parse_error*>(&error) == nullptr) {
      throw UsageError("cannot read {}: {}", name_, message_of(error));
    }
    if (at > size_) throw UsageError("{} is cut short", name_);
    throw UsageError("{} is not JSON: {}", name_, message_of(error));
  }

 private:
  static constexpr std::size_t most_depth = 64;

  struct Container {
    std::vector<std::string> keys;
    Json::array_t values;
  };

  bool add(Json value) {
    throw_if_interrupted();
    open_.back().values.push_back(std::move(value));
    return true;
  }

  bool open() {
    if (open_.size() > most_depth + 1) {
      throw UsageError("{} is nested more than {} deep", name_, most_depth);
    }
    open_.emplace_back();
    return true;
  }

  Container close() {
    Container innermost = std::move(open_.back());
    open_.pop_back();
    return innermost;
  }

  std::string name_;
  std::size_t size_;
  std::vector<Container> open_{1};  // The first holds only the document itself.
};

}  // namespace

Json read_json_file(const std::filesystem::path& path) { return parse_json(read_file(path), path); }

Json parse_json(const std::string& text, const std::string& file) {
  if (trim(text).empty()) throw UsageError("{} is empty", file);
  DocumentBuilder builder(file, text.size());
  Json::sax_parse(text, &builder);
  return std::move(builder).document();
}

std::string message_of(const Json::exception& error) {
  constexpr std::size_t most_shown = 200;
  const std::string whole = error.what();
  return whole.substr(whole.find("] ") + 2, most_shown);
}

}  // namespace gpulab

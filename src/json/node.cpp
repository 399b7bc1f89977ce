#include "json/node.hpp"

#include "core/text.hpp"

namespace gpulab {

Node Node::operator[](const std::string& key) const {
  static const Json null;
  require_object();
  return child(has(key) ? json_->at(key) : null, key, (path_.empty() ? "" : ".") + key);
}

Node Node::required(const std::string& key) const {
  Node member = (*this)[key];
  if (member.json().is_null()) refuse("it needs the key '{}'", key);
  return member;
}

std::vector<Node> Node::items() const {
  if (!json_->is_array() && !json_->is_null()) refuse("it must be a list, in [ ]");
  std::vector<Node> nodes;
  for (const Json& item : *json_)
    nodes.push_back(child(item, "", fmt::format("[{}]", nodes.size())));
  return nodes;
}

std::vector<Node> Node::members() const {
  require_object();
  std::vector<Node> nodes;
  for (const auto& item : json_->items())
    nodes.push_back(child(item.value(), item.key(), (path_.empty() ? "" : ".") + item.key()));
  return nodes;
}

void Node::allow_only(const std::vector<std::string>& keys) const {
  for (const Node& member : members()) member.require_among(member.key(), keys, "key");
}

std::string Node::text() const {
  return json_->is_number() ? json_->dump() : value_or<std::string>("");
}

void Node::require_among(const std::string& name, const std::vector<std::string>& known,
                         std::string_view what) const {
  if (std::ranges::count(known, name) > 0) return;
  refuse(
      "there is no {} '{}'; {}", what, name,
      suggestion(name, known, known.empty() ? "there is none" : "choose " + listed(known, "or")));
}

Node Node::child(const Json& json, const std::string& key, const std::string& step) const {
  Node node(json, file_);
  node.path_ = path_ + step;
  node.key_ = key;
  return node;
}

void Node::require_object() const {
  if (!json_->is_object() && !json_->is_null())
    refuse("it must be an object, not a {}", json_->type_name());
}

}  // namespace gpulab

#include "runtime/calls/table.hpp"

#include "core/text.hpp"

namespace gpulab::runtime {

const CallTable::Answer* CallTable::find(const std::string& name) const {
  const auto found = answers_.find(name);
  return found == answers_.end() ? nullptr : &found->second;
}

std::vector<std::string> CallTable::names() const {
  std::vector<std::string> all;
  for (const auto& [name, answer] : answers_) all.push_back(name);
  return all;
}

void CallTable::add_answer(std::string_view names, const Answer& answer) {
  for (const std::string& name : split(names, ' ')) answers_[name] = answer;
}

const CallTable& known_calls() {
  static const CallTable table = [] {
    CallTable all;
    for (const auto add : {add_error_calls, add_device_calls, add_memory_calls, add_copy_calls,
                           add_stream_calls, add_kernel_calls, add_graph_calls,
                           add_graph_node_calls, add_texture_calls, add_blas_calls})
      add(all);
    return all;
  }();
  return table;
}

}  // namespace gpulab::runtime

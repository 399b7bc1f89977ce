// What outlasts one command in the shell.
#pragma once

#include <map>

#include "cli/line_reader.hpp"
#include "worker/client.hpp"

namespace gpulab::cli {

struct Context {
  Catalogue catalogue = built_in_catalogue();  // Or the teacher's, from --labs.
  std::map<DeviceKind, Worker> workers;        // They keep devices and compiled kernels warm.
  bool has_said_why_no_gpu = false;
  std::vector<Document> documents;  // One for each command that ran something.
  std::unique_ptr<LineReader> reader;

  // The shell and a quiz within it must share what has been read ahead.
  LineReader& input() {
    if (!reader) reader = open_standard_input();
    return *reader;
  }
};

}  // namespace gpulab::cli

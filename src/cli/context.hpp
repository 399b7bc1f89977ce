// What outlasts one command in the shell.
#pragma once

#include <map>

#include "worker/client.hpp"

namespace gpulab::cli {

struct Context {
  Catalogue catalogue = built_in_catalogue();  // Or the teacher's, from --labs.
  std::map<DeviceKind, Worker> workers;        // They keep devices and compiled kernels warm.
  bool has_said_why_no_gpu = false;
  std::vector<Document> documents;  // One for each command that ran something.
};

}  // namespace gpulab::cli

#include "os/host.hpp"

#include <fstream>
#include <limits>
#include <string>

namespace gpulab {

Index free_host_bytes() {
  std::ifstream meminfo("/proc/meminfo");
  for (std::string word; meminfo >> word;) {
    if (Index kibibytes = 0; word == "MemAvailable:" && meminfo >> kibibytes)
      return kibibytes << 10;
  }
  return std::numeric_limits<Index>::max();
}

}  // namespace gpulab

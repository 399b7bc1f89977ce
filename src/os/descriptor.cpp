#include "os/descriptor.hpp"

#include <poll.h>

#include <sys/socket.h>
#include <array>
#include <cerrno>

namespace gpulab {

bool Descriptor::read_some(std::string& text) const {
  std::array<char, 1 << 16> chunk;
  const auto count = TEMP_FAILURE_RETRY(read(number_, chunk.data(), chunk.size()));
  if (count <= 0) return false;
  text.append(chunk.data(), count);
  return true;
}

bool Descriptor::write_all(std::string_view text) const {
  while (!text.empty()) {
    const auto count = TEMP_FAILURE_RETRY(write(number_, text.data(), text.size()));
    if (count < 0) return false;
    text.remove_prefix(count);
  }
  return true;
}

bool Descriptor::send_all(std::string_view text) const {
  while (!text.empty()) {
    const auto count = TEMP_FAILURE_RETRY(send(number_, text.data(), text.size(), MSG_NOSIGNAL));
    if (count < 0) return false;
    text.remove_prefix(count);
  }
  return true;
}

bool Descriptor::wait_for_input(int milliseconds) const {
  pollfd request{.fd = number_, .events = POLLIN};
  return poll(&request, 1, milliseconds) > 0;
}

}  // namespace gpulab

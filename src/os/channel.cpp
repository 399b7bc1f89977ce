#include "os/channel.hpp"

#include <cstring>

namespace gpulab {

// Each message follows its length.
void send_message(const Descriptor& socket, std::string_view message) {
  const std::size_t length = message.size();
  socket.send_all(
      std::string(reinterpret_cast<const char*>(&length), sizeof length).append(message));
}

std::optional<std::string> receive_message(const Descriptor& socket,
                                           const std::function<void()>& while_waiting) {
  std::string framed;
  for (std::size_t length = 0; framed.size() < sizeof length + length;) {
    if (socket.wait_for_input(100) && !socket.read_some(framed)) return std::nullopt;
    while_waiting();
    if (framed.size() >= sizeof length) std::memcpy(&length, framed.data(), sizeof length);
  }
  return framed.substr(sizeof(std::size_t));
}

}  // namespace gpulab

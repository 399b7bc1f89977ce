// Whole messages over a socket, which each side sends in its turn.
#pragma once

#include <functional>
#include <optional>

#include "os/descriptor.hpp"

namespace gpulab {

// If the other side has gone, the next receive says so.
void send_message(const Descriptor& socket, std::string_view message);

// Nothing if the other side has gone. `while_waiting` is called ten times a second.
std::optional<std::string> receive_message(const Descriptor& socket,
                                           const std::function<void()>& while_waiting);

}  // namespace gpulab

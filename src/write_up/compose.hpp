// What a lab report says, and in which order.
#pragma once

#include "runner/result.hpp"
#include "write_up/page.hpp"

namespace gpulab::write_up {

Page compose(std::span<const Document> documents, const std::string& title,
             const std::string& author);

}  // namespace gpulab::write_up

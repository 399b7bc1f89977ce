#pragma once

#include <string>
#include <string_view>

namespace gpulab::cli {

// The hidden command through which the build asks for it.
inline constexpr std::string_view manual_command = "--manual";

// The man page, from the commands and the catalogue.
std::string manual_page();

}  // namespace gpulab::cli

#pragma once

#include <map>
#include <string>

#include "runner/lab.hpp"

namespace gpulab::labs {

// Each lab's driver, by the lab's id. The build makes this list from the files of this folder.
const std::map<std::string, Driver>& drivers();

}  // namespace gpulab::labs

#pragma once

#include <map>
#include <string>

#include "lab_api/lab.hpp"

namespace gpulab::labs {

// The build makes this list from the files of this folder.
const Drivers& drivers();

}  // namespace gpulab::labs

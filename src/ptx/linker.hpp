// Makes one module of several that were compiled apart.
#pragma once

#include "ptx/syntax.hpp"

namespace gpulab::ptx {

Module link(std::vector<Module> modules);

}  // namespace gpulab::ptx

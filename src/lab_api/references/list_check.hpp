// The reference for an output that is a list, whose length depends on the data.
#pragma once

#include <vector>

#include "lab_api/references/check.hpp"

namespace gpulab {

enum class Order { kept, any };

// The output must begin with these values, and the rest of it must be left unwritten.
template <class T>
Reference<T> list_of(const std::function<std::vector<T>()>& expected, Order order);

}  // namespace gpulab

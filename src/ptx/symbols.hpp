// From the compiler's symbols back to the names in the source.
#pragma once

#include <string>

namespace gpulab::ptx {

// "add(float*, int)" for "_Z3addPfi". A symbol that is not mangled comes back as it is.
std::string demangle(const std::string& symbol);

// "tile" for "_ZZ9transposeE4tile".
std::string variable_name(const std::string& symbol);

}  // namespace gpulab::ptx

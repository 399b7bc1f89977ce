#include "ptx/symbols.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace gpulab::ptx {

std::string demangle(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : symbol;
}

std::string variable_name(const std::string& symbol) {
  const std::string qualified = demangle(symbol);
  return qualified.substr(qualified.rfind(':') + 1);
}

}  // namespace gpulab::ptx

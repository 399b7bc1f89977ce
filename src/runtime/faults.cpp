#include "runtime/faults.hpp"

#include <fmt/format.h>
#include <csignal>
#include <cstring>

namespace gpulab::runtime {
namespace {

std::string cause_of(const standin::Fault& fault) {
  if (fault.signal == SIGFPE) return "the host divides an integer by zero";
  if (fault.signal == SIGABRT)
    return "the program aborts, as after a failed assert, an exception that nothing catches, or a "
           "free() of memory that is not from malloc. Memory from cudaMallocHost needs "
           "cudaFreeHost";
  if (fault.signal == SIGILL)
    return "the host runs into code that cannot be run, as at the end of a function that returns "
           "no value";
  const Address address = fault.addresses[0];
  const char* const does = fault.is_write ? "writes" : "reads";
  if (address < 1 << 16) return fmt::format("the host {} through a null pointer", does);
  constexpr Address stack_area = Address{0x7ff} << 36;
  return fmt::format(
      "the host {} memory that it does not have{}", does,
      address >= stack_area
          ? ". The stack may have overflowed: allocate large arrays with malloc or new"
          : "");
}

}  // namespace

bool survives_fault(Runtime& runtime, const standin::Fault& fault, const Site& site) {
  for (const Address address : fault.addresses) {
    const Allocation* const allocation = runtime.allocations.find(address);
    if (allocation == nullptr || (fault.signal != SIGSEGV && fault.signal != SIGBUS)) continue;
    if (allocation->is_on_device()) {
      runtime.findings.report(
          FindingKind::device_pointer, site,
          fmt::format(
              "the host uses {}, which is in the device's memory. Copy it to the host with "
              "cudaMemcpy, or allocate it with cudaMallocManaged; and free it with cudaFree",
              allocation->name));
      return false;
    }
    if (allocation->freed_at) {
      runtime.findings.report(
          FindingKind::use_after_free, site,
          fmt::format("the host {} {}, which was freed at {}. Free it only after its last use",
                      fault.is_write ? "writes" : "reads", allocation->name,
                      line_name(*allocation->freed_at, site)));
      return false;
    }
    if (runtime.hazards.explains(*allocation, address, fault.is_write, site)) return true;
  }
  runtime.findings.report(FindingKind::crash, site,
                          fmt::format("{}: {}", strsignal(fault.signal), cause_of(fault)));
  return false;
}

}  // namespace gpulab::runtime

// The stand-in for the CUDA runtime, as far as it lives in the user's program.
#include <pthread.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <ucontext.h>
#include <unistd.h>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include "standin/forward.hpp"
#include "standin/frames.hpp"

namespace gpulab::standin {
namespace {

using Clock = std::chrono::steady_clock;
using Values = std::array<std::uint64_t, 4>;

std::recursive_mutex turn;  // A callback may fault while its call is still going on.
Clock::time_point last_answer;

void* const window = reinterpret_cast<void*>(shared_memory_address);

// With gpulab gone, there is no GPU.
void tell(const Report& report) {
  if (TEMP_FAILURE_RETRY(send(socket_descriptor, &report, sizeof report, MSG_NOSIGNAL)) < 0)
    _exit(EXIT_FAILURE);
}

Order next_order() {
  Order order{};
  for (std::size_t done = 0; done < sizeof order;) {
    char* const rest = reinterpret_cast<char*>(&order) + done;
    const auto count = TEMP_FAILURE_RETRY(read(socket_descriptor, rest, sizeof order - done));
    if (count <= 0) _exit(EXIT_FAILURE);
    done += count;
  }
  return order;
}

// Copies go through the system, which refuses a bad address where memcpy would crash.
bool carry_out(const Order& order) {
  void* const address = reinterpret_cast<void*>(order.address);
  const auto bytes = static_cast<ssize_t>(order.bytes);
  switch (order.kind) {
    case Order::Kind::read: return pwrite(memory_descriptor, address, bytes, 0) == bytes;
    case Order::Kind::write: return pread(memory_descriptor, address, bytes, 0) == bytes;
    case Order::Kind::protect:
      return mprotect(address, bytes, static_cast<int>(order.values[0])) == 0;
    case Order::Kind::print:
      return std::fwrite(window, 1, bytes, stdout) > 0 && std::fflush(stdout) == 0;
    case Order::Kind::call_back:
      reinterpret_cast<void (*)(std::uint64_t, std::uint64_t, std::uint64_t)>(address)(
          order.values[0], order.values[1], order.values[2]);
      break;
    case Order::Kind::finish: break;
  }
  return true;
}

Values ask(Report report) {
  const int programs_errno = errno;
  const std::scoped_lock lock(turn);
  report.thread = gettid();
  report.idle_us = std::chrono::duration<double, std::micro>(Clock::now() - last_answer).count();
  tell(report);
  Order order = next_order();
  for (; order.kind != Order::Kind::finish; order = next_order()) {
    tell({.kind = Report::Kind::done, .succeeded = carry_out(order)});
  }
  last_answer = Clock::now();
  errno = programs_errno;
  return order.values;
}

void on_fault(int signal, siginfo_t* info, [[maybe_unused]] void* context) {
  Fault fault{signal, false, {reinterpret_cast<std::uint64_t>(info->si_addr)}};
  std::uint64_t instruction = 0;
#if defined(__x86_64__)
  const greg_t* const registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  instruction = registers[REG_RIP];
  fault.is_write = (registers[REG_ERR] & 2) != 0;
  // The address of device memory is too high to be an address at all, and is not told.
  if (info->si_code == SI_KERNEL) {
    constexpr std::array likeliest_first{REG_RAX, REG_RDX, REG_RSI, REG_RDI, REG_RCX,
                                         REG_RBX, REG_RBP, REG_R8,  REG_R9,  REG_R10,
                                         REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    std::ranges::transform(likeliest_first, fault.addresses.begin(),
                           [=](int name) { return registers[name]; });
  }
#endif
  const bool goes_on = ask({.kind = Report::Kind::fault,
                            .fault = fault,
                            .frames = current_frames(instruction)})[0] != 0;
  if (goes_on) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// On a stack of their own, since a large local array is a common way to overflow the usual one.
void catch_faults() {
  static std::array<char, 1 << 18> memory;
  const stack_t stack{.ss_sp = memory.data(), .ss_flags = 0, .ss_size = memory.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_fault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT})
    sigaction(signal, &action, nullptr);
}

[[gnu::constructor]] void start() {
  unsetenv("LD_PRELOAD");  // Programs that this one starts are no business of ours.
  constexpr int flags = MAP_SHARED | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
  if (mmap(window, shared_memory_bytes, PROT_READ | PROT_WRITE, flags, memory_descriptor, 0) !=
      window) {
    std::perror("this program was built for gpulab exec, and cannot reach it");
    _exit(EXIT_FAILURE);
  }
  madvise(window, shared_memory_bytes, MADV_DONTDUMP);
  current_frames();  // The first call loads a library, which a signal handler must not.
  catch_faults();
  last_answer = Clock::now();
}

}  // namespace

Values forward(const char* name, const Slots& arguments) {
  Report report{.kind = Report::Kind::call, .arguments = arguments, .frames = current_frames()};
  std::strncpy(report.name.data(), name, report.name.size() - 1);
  return ask(report);
}

}  // namespace gpulab::standin

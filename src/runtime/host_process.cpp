#include "runtime/host_process.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <cstring>

#include "core/error.hpp"
#include "standin/libraries.hpp"

namespace gpulab::runtime {
namespace {

using standin::Order;
using standin::Report;

constexpr Index window_size = standin::window_bytes;

Index page_bytes() { return sysconf(_SC_PAGESIZE); }

void require_success(bool succeeded) {
  if (!succeeded)
    throw MachineError("cannot share memory with the program: {}", std::strerror(errno));
}

template <class T>
std::string_view as_text(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace

HostProcess::HostProcess(const std::vector<std::string>& command, Process::Options options,
                         Server serve, std::function<void()> while_waiting)
    : serve_(std::move(serve)),
      while_waiting_(std::move(while_waiting)),
      memory_file_(memfd_create("gpulab-memory", MFD_CLOEXEC)),
      library_file_(memfd_create("gpulab-runtime", MFD_CLOEXEC)) {
  require_success(ftruncate(memory_file_.number(), shared_end_) == 0 &&
                  library_file_.write_all(standin_library()));
  void* const mapped = mmap(nullptr, standin::shared_memory_bytes, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_NORESERVE, memory_file_.number(), 0);
  require_success(mapped != MAP_FAILED);
  memory_.reset(static_cast<std::byte*>(mapped));
  madvise(mapped, standin::shared_memory_bytes, MADV_DONTDUMP);

  options.connected = {standin::socket_descriptor};
  options.descriptors[standin::memory_descriptor] = memory_file_.number();
  options.descriptors[standin::library_descriptor] = library_file_.number();
  options.environment["LD_PRELOAD"] = fmt::format("/proc/self/fd/{}", standin::library_descriptor);
  process_ = std::make_unique<Process>(command, options);
}

Exit HostProcess::serve_to_the_end() {
  try {
    for (;;) serve_until_done();
  } catch (const ProgramEnded&) {
    // It may have closed its socket, and gone on.
    while (!process_->has_ended()) {
      while_waiting_();
      usleep(1000);
    }
    return process_->wait();
  }
}

bool HostProcess::read(Address from, std::span<std::byte> to) {
  if (const auto own = shared(from, std::ssize(to)); !own.empty()) {
    std::ranges::copy(own, to.begin());
    return true;
  }
  for (Index done = 0; done < std::ssize(to); done += window_size) {
    const std::size_t part = std::min(window_size, std::ssize(to) - done);
    if (!order({Order::Kind::read, from + done, part})) return false;
    std::memcpy(&to[done], memory_.get(), part);
  }
  return true;
}

bool HostProcess::write(Address to, std::span<const std::byte> from) {
  if (const auto own = shared(to, std::ssize(from)); !own.empty()) {
    std::ranges::copy(from, own.begin());
    return true;
  }
  for (Index done = 0; done < std::ssize(from); done += window_size) {
    const std::size_t part = std::min(window_size, std::ssize(from) - done);
    std::memcpy(memory_.get(), &from[done], part);
    if (!order({Order::Kind::write, to + done, part})) return false;
  }
  return true;
}

// A page at a time, since the next may not be there.
std::string HostProcess::text_at(Address address) {
  std::string text;
  while (text.find('\0') == std::string::npos) {
    std::string part(page_bytes() - (address + text.size()) % page_bytes(), '\0');
    read(address + text.size(), std::as_writable_bytes(std::span(part)));
    text += part;
  }
  return text.substr(0, text.find('\0'));
}

// A spare page on each side keeps a small overrun out of the neighbours.
Address HostProcess::share(Index bytes) {
  const Index start = shared_end_ + page_bytes();
  shared_end_ = start + round_up(bytes, page_bytes()) + page_bytes();
  if (shared_end_ > Index{standin::shared_memory_bytes}) {
    throw MachineError(
        "the program has allocated 1 TiB of pinned and managed memory, which is all that the "
        "emulator has addresses for");
  }
  require_success(ftruncate(memory_file_.number(), shared_end_) == 0);
  return standin::shared_memory_address + start;
}

void HostProcess::unshare(Address start, Index bytes) {
  fallocate(memory_file_.number(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE,
            start - standin::shared_memory_address, round_up(bytes, page_bytes()));
  protect(start - page_bytes(), bytes + 2 * page_bytes(), PROT_NONE);
}

std::span<std::byte> HostProcess::shared(Address start, Index bytes) const {
  const auto offset = static_cast<Index>(start - standin::shared_memory_address);
  if (offset < window_size || offset > shared_end_ - bytes) return {};
  return {memory_.get() + offset, static_cast<std::size_t>(bytes)};
}

bool HostProcess::is_touched(Address start, Index bytes) const {
  const auto offset = static_cast<off_t>(start - standin::shared_memory_address);
  const off_t data = lseek(memory_file_.number(), offset, SEEK_DATA);
  return data < 0 ? errno != ENXIO : data < offset + bytes;
}

void HostProcess::protect(Address start, Index bytes, int protection) {
  const Address before = start % page_bytes();
  order({Order::Kind::protect,
         start - before,
         bytes + before,
         {static_cast<std::uint64_t>(protection)}});
}

Address HostProcess::keep(const std::string& text) {
  Address& copy = kept_[text];
  if (copy == 0) write(copy = share(std::ssize(text) + 1), std::as_bytes(std::span(text)));
  return copy;
}

void HostProcess::print(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(std::min<std::size_t>(window_size, text.size()))) {
    order({Order::Kind::print, 0, text.copy(reinterpret_cast<char*>(memory_.get()), window_size)});
  }
}

void HostProcess::call_back(Address function, const std::array<std::uint64_t, 4>& arguments) {
  order({Order::Kind::call_back, function, 0, arguments});
}

void HostProcess::Unmap::operator()(std::byte* memory) const {
  munmap(memory, standin::shared_memory_bytes);
}

bool HostProcess::order(const Order& order) {
  process_->socket().send_all(as_text(order));
  return serve_until_done();
}

bool HostProcess::serve_until_done() {
  const Descriptor& socket = process_->socket();
  for (;;) {
    while (unread_.size() < sizeof(Report)) {
      while_waiting_();
      // A child of the program may keep the socket open.
      if (socket.wait_for_input(100) ? !socket.read_some(unread_) : process_->has_ended())
        throw ProgramEnded();
    }
    Report report{};
    std::memcpy(&report, unread_.data(), sizeof report);
    unread_.erase(0, sizeof report);
    if (report.kind == Report::Kind::done) return report.succeeded;
    socket.send_all(as_text(Order{.kind = Order::Kind::finish, .values = serve_(report)}));
  }
}

}  // namespace gpulab::runtime

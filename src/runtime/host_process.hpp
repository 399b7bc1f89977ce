// The user's program, running against the stand-in.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/geometry.hpp"
#include "os/process.hpp"
#include "standin/protocol.hpp"

namespace gpulab::runtime {

// The program has exited or was killed.
struct ProgramEnded {};

class HostProcess {
 public:
  // `serve` answers a call or a fault. `while_waiting` is called ten times a second.
  using Server = std::function<std::array<std::uint64_t, 4>(const standin::Report&)>;
  HostProcess(const std::vector<std::string>& command, Process::Options options, Server serve,
              std::function<void()> while_waiting);

  Exit serve_to_the_end();

  // False if the program has no such memory.
  bool read(Address from, std::span<std::byte> to);
  bool write(Address to, std::span<const std::byte> from);
  std::string text_at(Address address);

  template <class T>
  std::optional<T> value_at(Address address) {
    T value{};
    return read(address, std::as_writable_bytes(std::span(&value, 1))) ? std::optional(value)
                                                                       : std::nullopt;
  }

  // New pages of zeros, which both sides see. Their addresses are never used again.
  Address share(Index bytes);
  void unshare(Address start, Index bytes);
  // Our own view of them. Empty if they are not all in such pages.
  std::span<std::byte> shared(Address start, Index bytes) const;
  bool is_touched(Address start, Index bytes) const;
  // For all the pages that these bytes lie in, as mprotect would.
  void protect(Address start, Index bytes, int protection);

  // A copy that lasts as long as the program.
  Address keep(const std::string& text);
  void print(std::string_view text);
  void call_back(Address function, const std::array<std::uint64_t, 4>& arguments);

 private:
  struct Unmap {
    void operator()(std::byte* memory) const;
  };

  bool order(const standin::Order& order);
  // Serves reports until one says that an order is done.
  bool serve_until_done();

  Server serve_;
  std::function<void()> while_waiting_;
  Descriptor memory_file_, library_file_;
  std::unique_ptr<std::byte, Unmap> memory_;
  Index shared_end_ = standin::window_bytes;
  std::unique_ptr<Process> process_;
  std::string unread_;
  std::map<std::string, Address> kept_;
};

}  // namespace gpulab::runtime

#pragma once

#include <unistd.h>

#include <string>
#include <string_view>
#include <utility>

namespace gpulab {

// Owns an open file, pipe or socket.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) close(number_);
  }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }

  // Waits for some bytes and appends them. False at the end of the input.
  bool read_some(std::string& text) const;

  // False, with errno set, unless everything was written.
  bool write_all(std::string_view text) const;

  // The same for a socket, which raises no SIGPIPE if the other side has gone.
  bool send_all(std::string_view text) const;
  // Whether read_some would return at once, after waiting up to `milliseconds`.
  bool wait_for_input(int milliseconds) const;

 private:
  int number_;
};

}  // namespace gpulab

// The lines of a main() that make, fill, print and free a lab's buffers.
#pragma once

#include "lab_api/buffer.hpp"

namespace gpulab::standalone {

using Lines = std::vector<std::string>;

class Arrays {
 public:
  // Each gets an address that stands for it, and that nothing may follow.
  explicit Arrays(std::vector<BufferSpec*> buffers);

  // A pointer, such as "d_in + 256", cast to `type` unless that is empty or its own.
  std::string pointer_to(Address address, const std::string& type = "");

  // Of those that were pointed to. `inputs` throws a UsageError for data that it cannot imitate.
  Lines inputs() const;
  Lines to_device() const;
  Lines results() const;
  Lines release() const;

 private:
  std::vector<const BufferSpec*> used() const;

  std::vector<BufferSpec*> buffers_;
  std::vector<bool> is_used_;
};

// As CUDA C++ spells it.
std::string type_of(const BufferSpec& buffer);

}  // namespace gpulab::standalone

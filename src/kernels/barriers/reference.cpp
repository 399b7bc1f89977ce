#include <cstddef>

// No value is above 1, so a kernel's roundings and this one's come to less than 2^-23: that is the
// tolerance in lab.json.
void reference(const float* in, float* out, std::size_t n) {
  const auto at = [=](std::size_t i) { return i < n ? double{in[i]} : 0; };
  for (std::size_t i = 0; i < n; ++i)
    out[i] = static_cast<float>((at(i) + 2 * at(i + 1) + at(i + 2)) / 4);
}

#include "runner/standalone/arrays.hpp"

#include <cuda_fp16.h>
#include <fmt/ranges.h>

#include <cstring>
#include <numeric>

#include "core/error.hpp"
#include "core/text.hpp"
#include "runner/workspace.hpp"

namespace gpulab::standalone {
namespace {

constexpr int address_bits = 44;  // Of the offset in a buffer.

struct Element {
  const std::type_info& type;
  const char* name;
  double (*read)(const std::byte*);
};

template <class T>
double read_as(const std::byte* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return static_cast<double>(value);
}

// Null for a type of a driver's own, which only scratch buffers have.
const Element* element_of(const BufferSpec& buffer) {
  static const std::array<Element, 10> known{{
      {typeid(float), "float", read_as<float>},
      {typeid(double), "double", read_as<double>},
      {typeid(__half), "__half", read_as<__half>},
      {typeid(int), "int", read_as<int>},
      {typeid(unsigned), "unsigned", read_as<unsigned>},
      {typeid(std::uint8_t), "unsigned char", read_as<std::uint8_t>},
      {typeid(std::uint16_t), "unsigned short", read_as<std::uint16_t>},
      {typeid(std::int64_t), "long long", read_as<std::int64_t>},
      {typeid(std::uint64_t), "unsigned long long", read_as<std::uint64_t>},
      {typeid(unsigned long long), "unsigned long long", read_as<unsigned long long>},
  }};
  const auto* const found =
      std::ranges::find_if(known, [&](const Element& each) { return each.type == *buffer.type; });
  return found == known.end() ? nullptr : found;
}

Index length_of(const BufferSpec& buffer) {
  return element_of(buffer) != nullptr ? buffer.layout.count : buffer.layout.bytes();
}

std::string bytes_text(const BufferSpec& buffer) {
  return fmt::format("{} * sizeof({})", length_of(buffer), type_of(buffer));
}

std::string host_name(const BufferSpec& buffer) { return "h_" + buffer.layout.name; }
std::string device_name(const BufferSpec& buffer) { return "d" + host_name(buffer).substr(1); }

bool is_on_device(const BufferSpec& buffer) { return buffer.layout.memory == Memory::device; }
bool is_on_host(const BufferSpec& buffer) {
  return !is_on_device(buffer) || buffer.generate || buffer.reference;
}

std::vector<double> sample_of(const BufferSpec& buffer) {
  const Index count =
      buffer.is_given ? buffer.layout.count : std::min<Index>(buffer.layout.count, 1 << 14);
  std::vector<std::byte> bytes(count * buffer.layout.element_bytes);
  buffer.generate(0, bytes, seed_of(buffer, 1, Trial::random), Trial::random);
  std::vector<double> values;
  for (Index i = 0; i < count; ++i)
    values.push_back(element_of(buffer)->read(&bytes[i * buffer.layout.element_bytes]));
  return values;
}

// An expression for random values like those of the sample.
std::string imitation_of(const std::vector<double>& sample, const std::string& name) {
  const auto [low, high] = std::ranges::minmax(sample);
  if (std::ranges::any_of(sample, [](double value) { return value != std::floor(value); })) {
    if (100 * std::ranges::count(sample, 0.0) > std::ssize(sample))
      throw UsageError(
          "at this size {} is padded with zeros, which --program cannot do; choose a multiple of "
          "64",
          name);
    return fmt::format("random_between({}, {})", std::round(10 * low) / 10,
                       std::round(10 * high) / 10);
  }
  Index step = 0;
  for (const double value : sample) step = std::gcd(step, static_cast<Index>(value - low));
  if (step == 0) return fmt::format("{}", low);
  return fmt::format("{}{}random_below({})", low == 0 ? "" : fmt::format("{} + ", low),
                     step == 1 ? "" : fmt::format("{} * ", step),
                     static_cast<Index>(high - low) / step + 1);
}

bool rises_evenly_from_zero(const std::vector<double>& values) {
  const auto is_uneven = [&](double a, double b) { return b - a != values[1]; };
  return values.size() > 2 && values[0] == 0 &&
         std::ranges::adjacent_find(values, is_uneven) == values.end();
}

Lines filling_of(const BufferSpec& buffer) {
  constexpr std::size_t most_listed = 4096;
  const std::vector<double> sample = sample_of(buffer);
  const std::string name = host_name(buffer);
  const std::string loop =
      fmt::format("for (size_t i = 0; i < {}; ++i) {}[i] = ", length_of(buffer), name);
  if (rises_evenly_from_zero(sample)) return {fmt::format("{}{} * i;", loop, sample[1])};
  if (sample.size() > 81 && !buffer.is_given)
    return {loop + imitation_of(sample, buffer.layout.name) + ";"};
  if (sample.size() > most_listed)
    throw UsageError("{} has {} values, and --program can list at most {}; choose a smaller size",
                     buffer.layout.name, sample.size(), most_listed);

  Lines lines{fmt::format("const double given_{}[] = {{", name.substr(2))};
  const std::size_t in_line = *buffer.type == typeid(unsigned) ? 12 : 5;
  for (std::size_t first = 0; first < sample.size(); first += in_line) {
    const auto some = std::span(sample).subspan(first, std::min(in_line, sample.size() - first));
    lines.push_back(fmt::format("    {:.10g},", fmt::join(some, ", ")));
  }
  lines.insert(lines.end(), {"};", loop + fmt::format("given_{}[i];", name.substr(2))});
  return lines;
}

std::string printing_of(const BufferSpec& buffer, std::string_view label) {
  return fmt::format("print_first(\"{}{}\", {}, {});", buffer.layout.name, label, host_name(buffer),
                     length_of(buffer));
}

}  // namespace

Arrays::Arrays(std::vector<BufferSpec*> buffers)
    : buffers_(std::move(buffers)), is_used_(buffers_.size()) {
  std::map<std::string, int> namesakes;
  for (Address k = 0; k < buffers_.size(); ++k) {
    buffers_[k]->address = (k + 1) << address_bits;
    std::string& name = buffers_[k]->layout.name;
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    if (const int count = ++namesakes[name]; count > 1) name += fmt::format("_{}", count);
  }
}

std::string Arrays::pointer_to(Address address, const std::string& type) {
  if (address == 0) return "nullptr";
  const std::size_t k = (address >> address_bits) - 1;
  const BufferSpec& buffer = *buffers_.at(k);
  is_used_[k] = true;
  const Address offset = (address - buffer.address) / (buffer.layout.bytes() / length_of(buffer));
  std::string text = (is_on_device(buffer) ? device_name(buffer) : host_name(buffer)) +
                     (offset == 0 ? "" : fmt::format(" + {}", offset));
  const std::string wanted =
      replace_all(replace_all(type, " const", ""), "unsigned int", "unsigned");
  return wanted.empty() || wanted == type_of(buffer) + "*"
             ? text
             : fmt::format("reinterpret_cast<{}>({})", wanted, text);
}

Lines Arrays::inputs() const {
  Lines lines;
  for (const BufferSpec* buffer : used()) {
    if (!is_on_host(*buffer)) continue;
    const std::string declared = fmt::format("{}* {}", type_of(*buffer), host_name(*buffer));
    if (buffer->layout.memory == Memory::pinned || buffer->layout.memory == Memory::unified) {
      lines.insert(
          lines.end(),
          {declared + ";", fmt::format("CHECK(cudaMalloc{}(&{}, {}));",
                                       buffer->layout.memory == Memory::pinned ? "Host" : "Managed",
                                       host_name(*buffer), bytes_text(*buffer))});
    } else {
      lines.push_back(
          fmt::format("{} = new {}[{}];", declared, type_of(*buffer), length_of(*buffer)));
    }
    if (!buffer->generate) continue;
    std::ranges::copy(filling_of(*buffer), std::back_inserter(lines));
    lines.push_back(printing_of(*buffer, buffer->reference ? " before" : ""));
  }
  return lines;
}

Lines Arrays::to_device() const {
  Lines lines;
  for (const BufferSpec* buffer : used()) {
    if (!is_on_device(*buffer)) continue;
    const std::string name = device_name(*buffer);
    lines.push_back(fmt::format("{}* {};", type_of(*buffer), name));
    lines.push_back(fmt::format("CHECK(cudaMalloc(&{}, {}));", name, bytes_text(*buffer)));
    if (buffer->generate)
      lines.push_back(fmt::format("CHECK(cudaMemcpy({}, {}, {}, cudaMemcpyHostToDevice));", name,
                                  host_name(*buffer), bytes_text(*buffer)));
  }
  return lines;
}

Lines Arrays::results() const {
  Lines lines;
  for (const BufferSpec* buffer : used()) {
    if (!buffer->reference) continue;
    if (is_on_device(*buffer))
      lines.push_back(fmt::format("CHECK(cudaMemcpy({}, {}, {}, cudaMemcpyDeviceToHost));",
                                  host_name(*buffer), device_name(*buffer), bytes_text(*buffer)));
    lines.push_back(printing_of(*buffer, ""));
  }
  return lines;
}

Lines Arrays::release() const {
  Lines lines;
  for (const BufferSpec* buffer : used()) {
    if (is_on_device(*buffer))
      lines.push_back(fmt::format("CHECK(cudaFree({}));", device_name(*buffer)));
    if (!is_on_host(*buffer)) continue;
    const Memory memory = buffer->layout.memory;
    lines.push_back(fmt::format(fmt::runtime(memory == Memory::pinned ? "CHECK(cudaFreeHost({}));"
                                             : memory == Memory::unified ? "CHECK(cudaFree({}));"
                                                                         : "delete[] {};"),
                                host_name(*buffer)));
  }
  return lines;
}

std::vector<const BufferSpec*> Arrays::used() const {
  std::vector<const BufferSpec*> buffers;
  for (std::size_t k = 0; k < buffers_.size(); ++k) {
    if (is_used_[k]) buffers.push_back(buffers_[k]);
  }
  return buffers;
}

std::string type_of(const BufferSpec& buffer) {
  return element_of(buffer) != nullptr ? element_of(buffer)->name : "char";
}

}  // namespace gpulab::standalone

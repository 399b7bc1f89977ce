#include "user_data/image.hpp"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

#include <cstdio>
#include <memory>
#include <regex>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "os/files.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_image_file_bytes = std::size_t{256} << 20;

// A PGM or PPM states the value of white, which stb passes over.
int white_of(const std::string& content) {
  static const std::regex header(R"(P[56](?:(?:\s|#[^\r\n]*[\r\n])+(\d{1,9})){3})");
  std::smatch found;
  const std::string start = content.substr(0, 1024);
  return std::regex_search(start, found, header, std::regex_constants::match_continuous)
             ? std::max(1, std::stoi(found[1]))
             : 255;
}

}  // namespace

Image read_image(const std::filesystem::path& path, Colour colour) {
  // stb takes the missing end of a file for zeros. If it reads this spare byte, an end is missing.
  std::string content = read_file(path, max_image_file_bytes) + '\0';
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      fmemopen(content.data(), content.size(), "rb"), std::fclose);

  int width = 0;
  int height = 0;
  int stored_channels = 0;
  if (stbi_info_from_file(file.get(), &width, &height, &stored_channels) == 0 || width <= 0 ||
      height <= 0) {
    throw UsageError("{} is not a PNG, JPEG or binary PGM image that can be read", path.string());
  }
  Image image{width, height, colour == Colour::keep && stored_channels >= 3 ? 3 : 1};
  if (image.pixels() > max_image_pixels) {
    throw UsageError("{} is {} x {}, which is more than the {} pixels that an image may have",
                     path.string(), width, height, format_size(max_image_pixels));
  }
  if (content.starts_with('P') && stbi_is_16_bit_from_file(file.get()) != 0) {
    throw UsageError("{} has 16 bits a sample; save it with 8, or as a PNG", path.string());
  }

  const std::unique_ptr<stbi_uc, void (*)(void*)> interleaved(
      stbi_load_from_file(file.get(), &width, &height, &stored_channels,
                          static_cast<int>(image.channels)),
      stbi_image_free);
  if (!interleaved || std::ftell(file.get()) >= std::ssize(content)) {
    throw UsageError("{} is damaged or cut short", path.string());
  }

  const int white = white_of(content);
  image.samples.reserve(image.pixels() * image.channels);
  for (Index channel = 0; channel < image.channels; ++channel) {
    for (Index i = 0; i < image.pixels(); ++i)
      image.samples.push_back(std::min(
          255, (255 * interleaved.get()[i * image.channels + channel] + white / 2) / white));
  }
  return image;
}

void write_png(const std::filesystem::path& path, const Image& image) {
  std::vector<std::uint8_t> interleaved;
  for (Index i = 0; i < image.pixels(); ++i) {
    for (Index channel = 0; channel < image.channels; ++channel)
      interleaved.push_back(image.samples[channel * image.pixels() + i]);
  }

  std::string png;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(append, &png, static_cast<int>(image.width),
                             static_cast<int>(image.height), static_cast<int>(image.channels),
                             interleaved.data(), 0) == 0) {
    throw std::bad_alloc();
  }
  write_file(path, png);
}

}  // namespace gpulab

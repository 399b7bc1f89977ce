// tex, for texture objects of one, two and three dimensions.
#include <cmath>

#include "emulator/ops/small_float.hpp"
#include "emulator/ops/table.hpp"
#include "emulator/platform.hpp"

namespace gpulab::emulator {
namespace {

using Texel = std::array<u32, 4>;

// One of the two texels on an axis between which a coordinate lies.
struct Tap {
  std::optional<Index> index;  // None for the border.
  double weight = 1;
};

std::optional<Index> within_edges(const Texture& texture, int axis, Index index) {
  const Index size = std::array{texture.extent.x, texture.extent.y, texture.extent.z}[axis];
  const Texture::Edge edge = texture.edges[axis];
  if (index >= 0 && index < size) return index;
  if (edge == Texture::Edge::border) return std::nullopt;
  if (edge == Texture::Edge::clamp || !texture.has_normalised_coordinates) {
    return std::clamp<Index>(index, 0, size - 1);
  }
  const Index period = edge == Texture::Edge::wrap ? size : 2 * size;
  const Index folded = (index % period + period) % period;
  return folded < size ? folded : period - 1 - folded;
}

Tap tap_at(const Texture& texture, int axis, float coordinate, bool is_upper) {
  const Index size = std::array{texture.extent.x, texture.extent.y, texture.extent.z}[axis];
  double place = std::isnan(coordinate) ? 0 : std::clamp(coordinate, -1e9F, 1e9F);
  if (texture.has_normalised_coordinates) place *= static_cast<double>(size);
  if (!texture.interpolates) return {within_edges(texture, axis, std::floor(place))};
  // The hardware keeps eight bits of the fraction.
  place = std::floor((place - 0.5) * 256 + 0.5) / 256;
  const double lower = std::floor(place);
  return {within_edges(texture, axis, static_cast<Index>(lower) + (is_upper ? 1 : 0)),
          is_upper ? place - lower : 1 - (place - lower)};
}

u32 channel_value(const Texture& texture, u32 bits) {
  const int spare = 32 - 8 * texture.channel_bytes;
  if (texture.channel == Texture::Channel::real) {
    return spare == 0 ? bits : to_bits(static_cast<float>(SmallFloat(ptx::Type::f16).decode(bits)));
  }
  const bool is_signed = texture.channel == Texture::Channel::signed_integer;
  const Index value = is_signed ? Index{static_cast<s32>(bits << spare) >> spare} : Index{bits};
  if (!texture.reads_as_fraction) return value;
  const auto largest = static_cast<float>(~u32{0} >> (spare + (is_signed ? 1 : 0)));
  return to_bits(std::max(-1.0F, static_cast<float>(value) / largest));
}

class Fetch {
 public:
  Fetch(Warp& warp, LaneMask lanes, const Texture& texture)
      : warp_(warp), lanes_(lanes), texture_(texture) {}

  // Outside the texture, this gives zeros.
  Lanes<Texel> at_index(const Lanes<s32>& indices) const {
    const LaneMask inside =
        lanes_where([&](int i) { return indices[i] >= 0 && indices[i] < texture_.extent.x; });
    return load(make_lanes([&](int i) -> Address {
                  return texture_.texels + Index{indices[i]} * texture_.texel_bytes();
                }),
                inside);
  }

  Lanes<Texel> at_coordinates(std::span<const Lanes<float>> coordinates) const {
    Lanes<std::array<double, 4>> sums{};
    for (u32 corner = 0; corner < 1U << coordinates.size(); ++corner) {
      auto weights = broadcast(1.0);
      const Lanes<Texel> texels = at_corner(coordinates, corner, weights);
      if (!texture_.interpolates) return texels;
      for (const int lane : each(lanes_)) {
        for (int c = 0; c < 4 && weights[lane] != 0; ++c)
          sums[lane][c] += weights[lane] * from_bits<float>(texels[lane][c]);
      }
    }
    Lanes<Texel> blended{};
    for (const int lane : each(lanes_)) {
      for (int c = 0; c < 4; ++c) blended[lane][c] = to_bits(static_cast<float>(sums[lane][c]));
    }
    return blended;
  }

 private:
  Lanes<Texel> at_corner(std::span<const Lanes<float>> coordinates, u32 corner,
                         Lanes<double>& weights) const {
    const std::array<Index, 3> strides{texture_.texel_bytes(), texture_.pitch,
                                       texture_.pitch * texture_.extent.y};
    auto addresses = broadcast(texture_.texels);
    LaneMask inside = lanes_;
    for (const int lane : each(lanes_)) {
      for (int axis = 0; axis < std::ssize(coordinates); ++axis) {
        const Tap tap = tap_at(texture_, axis, coordinates[axis][lane], has(corner, axis));
        addresses[lane] += tap.index.value_or(0) * strides[axis];
        weights[lane] *= tap.weight;
        if (!tap.index) inside &= ~bit(lane);
      }
    }
    Lanes<Texel> texels = load(addresses, inside);
    for (const int lane : each(lanes_ & ~inside))
      texels[lane] = std::bit_cast<Texel>(texture_.border);
    return texels;
  }

  Lanes<Texel> load(const Lanes<Address>& addresses, LaneMask inside) const {
    const Intent intent{ptx::Space::global, AccessKind::load,
                        static_cast<u32>(texture_.texel_bytes()), Strength::read_only};
    Transfer transfer(warp_, intent, addresses, lanes_ & inside, warp_.pc());
    Lanes<Texel> texels{};
    for (const int lane : each(lanes_ & inside)) {
      for (int c = 0; c < texture_.channels; ++c) {
        const u32 bits = texture_.channel_bytes == 1   ? transfer.get<u8>(lane, c)
                         : texture_.channel_bytes == 2 ? transfer.get<u16>(lane, c)
                                                       : transfer.get<u32>(lane, c);
        texels[lane][c] = channel_value(texture_, bits);
      }
    }
    transfer.announce();
    return texels;
  }

  Warp& warp_;
  LaneMask lanes_;
  const Texture& texture_;
};

Action decode_texture(Reader& reader) {
  Platform* const platform = reader.names().platform();
  reader.require(platform != nullptr, "textures outside a whole program");
  const std::size_t axes = 1 + reader.take_one({"1d", "2d", "3d"});
  reader.require(bytes_of(reader.take_type()) == 4, "this form of it");
  const bool takes_index = reader.take_type() != ptx::Type::f32;
  const auto results = reader.results();
  const ptx::Operand& place = reader.next();
  const bool is_plain =
      results.size() == 4 && place.parts.size() == 1 && place.parts[0].parts.size() >= axes;
  reader.require(is_plain && (!takes_index || axes == 1), "this form of it");
  const Reg handle = reader.source({.name = place.name}, ptx::Type::u64);
  std::vector<Reg> sources;
  for (std::size_t k = 0; k < axes; ++k) {
    sources.push_back(
        reader.source(place.parts[0].parts[k], takes_index ? ptx::Type::s32 : ptx::Type::f32));
  }

  return [=](Warp& warp) {
    const auto handles = warp.read<u64>(handle);
    const auto indices = warp.read<s32>(sources[0]);
    std::vector<Lanes<float>> coordinates;
    for (const Reg source : sources) coordinates.push_back(warp.read<float>(source));
    for (LaneMask rest = warp.active(); rest != 0;) {
      const u64 chosen = handles[first_lane(rest)];
      const LaneMask lanes = rest & lanes_where([&](int i) { return handles[i] == chosen; });
      rest &= ~lanes;
      const Texture* const texture = platform->texture(chosen);
      if (texture == nullptr)
        warp.halt(FindingKind::out_of_bounds, "reads a texture object that does not exist");
      const Fetch fetch(warp, lanes, *texture);
      const auto texels = takes_index ? fetch.at_index(indices) : fetch.at_coordinates(coordinates);
      for (std::size_t c = 0; c < results.size(); ++c) {
        warp.registers().write(results[c], make_lanes([&](int i) { return texels[i][c]; }), lanes);
      }
    }
  };
}

}  // namespace

void add_texture_ops(OpcodeTable& table) { table.add("tex.v4", decode_texture); }

}  // namespace gpulab::emulator

#include "terminal/drawings/memory_access.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "core/text.hpp"

namespace gpulab {
namespace {

constexpr Index word_bytes = 4;
constexpr Index words_per_row = 32;
constexpr Index words_per_sector = 8;

// 32 words: a line of global memory, or what the banks deliver in one wavefront.
struct Strip {
  std::array<std::optional<Index>, words_per_row> words;
  std::uint32_t lanes = 0;

  bool can_serve(Index word) const { return words[word % words_per_row].value_or(word) == word; }

  void serve(const AccessPicture& access, int lane) {
    const Index first = access.offsets[lane].value() / word_bytes;
    for (Index word = first; word < first + ceil_div(access.width, word_bytes); ++word)
      words[word % words_per_row] = word;
    lanes |= 1U << lane;
  }
};

std::string strip_line(std::string_view label, std::string_view cells, const Strip& strip) {
  return fmt::format("  {:>12}  {}  lane{} {}\n", label, cells,
                     std::has_single_bit(strip.lanes) ? "" : "s", lane_ranges(strip.lanes));
}

std::string draw_sectors(const AccessPicture& access, const Terminal& terminal) {
  std::map<Index, Strip> lines;
  for (int lane = 0; lane < warp_size; ++lane) {
    if (const auto offset = access.offsets[lane])
      lines[*offset / word_bytes / words_per_row].serve(access, lane);
  }

  std::string text =
      "  Each row is 128 bytes of memory, in four sectors. # is a word that the warp needs, and\n  "
      ". is a word that is moved with it but not used.\n";
  for (const auto& [line, strip] : lines) {
    std::string cells = "|";
    for (const auto* sector = strip.words.begin(); sector != strip.words.end();
         sector += words_per_sector) {
      const bool is_moved =
          std::count(sector, sector + words_per_sector, std::nullopt) < words_per_sector;
      for (Index k = 0; k < words_per_sector; ++k)
        cells += sector[k]  ? terminal.paint(Style::good, "#")
                 : is_moved ? terminal.paint(Style::bad, ".")
                            : " ";
      cells += "|";
    }
    text += strip_line(fmt::format("byte {}", line * words_per_row * word_bytes), cells, strip);
  }
  return text;
}

std::string draw_banks(const AccessPicture& access, const Terminal& terminal) {
  std::vector<Strip> wavefronts;
  for (int lane = 0, group_start = 0; lane < warp_size; ++lane) {
    if (lane % access.lanes_per_group == 0) group_start = static_cast<int>(wavefronts.size());
    if (!access.offsets[lane]) continue;
    auto free = std::find_if(
        wavefronts.begin() + group_start, wavefronts.end(),
        [&](const Strip& strip) { return strip.can_serve(*access.offsets[lane] / word_bytes); });
    (free == wavefronts.end() ? wavefronts.emplace_back() : *free).serve(access, lane);
  }

  std::string text =
      "  Each row is one turn (a wavefront), in which a bank serves one word. # is a busy bank.\n";
  text += fmt::format("  {:>12}  {:<8}{:<8}{:<8}{:<6}31\n", "bank", 0, 8, 16, 24);
  for (std::size_t turn = 0; turn < wavefronts.size(); ++turn) {
    std::string cells;
    for (const auto& word : wavefronts[turn].words)
      cells += word ? terminal.paint(Style::good, "#") : ".";
    text += strip_line(fmt::format("wavefront {}", turn + 1), cells, wavefronts[turn]);
  }
  return text;
}

}  // namespace

std::string render_access(const AccessPicture& access, const Terminal& terminal) {
  const std::string story =
      fmt::format("{}:{}, where {}. Each thread accesses {}, and the warp needs {}", access.file,
                  access.line, access.action, counted(access.width, "byte"),
                  counted(access.cost, access.is_shared ? "wavefront" : "sector"));
  const std::string verdict = access.cost > access.least_cost
                                  ? fmt::format(", but {} would be enough.", access.least_cost)
                                  : ", so nothing is wasted.";
  return terminal.wrap(terminal.paint(Style::bold, "The worst access") + " is at ", story + verdict,
                       0) +
         (access.is_shared ? draw_banks(access, terminal) : draw_sectors(access, terminal));
}

std::string lane_ranges(std::uint32_t lanes) {
  std::string text;
  for (std::uint64_t rest = lanes; rest != 0;) {
    const int first = std::countr_zero(rest);
    const int end = first + std::countr_one(rest >> first);
    text += (text.empty() ? "" : ", ") +
            (end == first + 1 ? std::to_string(first) : fmt::format("{}-{}", first, end - 1));
    rest = rest >> end << end;
  }
  return text;
}

}  // namespace gpulab

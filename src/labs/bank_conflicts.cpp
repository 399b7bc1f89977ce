#include <numeric>
#include <set>

#include "lab_api/attempt.hpp"

namespace gpulab::labs {
namespace {

constexpr int banks = 32;

// In each turn a bank serves one word, to all the lanes that want it. The first of them is shown.
std::vector<FigureRow> turns_of(const std::vector<unsigned>& word_of_lane) {
  std::vector<FigureRow> turns;
  std::array<std::set<unsigned>, banks> served;
  for (int lane = 0; lane < warp_size; ++lane) {
    const unsigned bank = word_of_lane[lane] % banks;
    if (!served[bank].insert(word_of_lane[lane]).second) continue;
    const std::size_t turn = served[bank].size();
    if (turn > turns.size()) turns.emplace_back(FigureRow{fmt::format("turn {}", turn)});
    turns[turn - 1].values.resize(banks);
    turns[turn - 1].values[bank] = lane;
  }
  return turns;
}

Figure lanes_over_banks(const std::string& setting, std::vector<FigureRow> turns) {
  if (turns.size() > 4) turns.insert(turns.erase(turns.begin() + 2, turns.end() - 1), {"..."});
  FigureRow numbers{"bank"};
  for (int bank = 0; bank < banks; ++bank) numbers.values.emplace_back(bank);
  turns.insert(turns.begin(), numbers);
  return {FigureKind::table, "The thread that each bank serves, at " + setting, turns};
}

}  // namespace

void bank_conflicts(Lab& lab) {
  const Index n = lab.integer("n");
  const Index reads = lab.integer("work");

  lab.variant("read", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    const Index stride = v.integer("stride");
    const Index elements = (warp_size - 1) * stride + 1;
    const auto table = v.input("table", elements, any_word);
    const auto sums = v.output<unsigned>("sums", n, [=](Index i) {
      return table[i % warp_size * stride] * static_cast<unsigned>(reads);
    });
    const auto words = v.scratch<unsigned>("words", warp_size);
    v.launch(v.kernel("read_strided", v.flag("pad")), ceil_div(n, block), block,
             shared<unsigned>(elements + elements / banks), table, sums, words, n, elements, stride,
             reads);

    v.review([=, setting = fmt::format("stride={} pad={}", stride, v.choice("pad"))](Review& r) {
      const auto turns = turns_of(r.read(words));
      r.count("turns", std::ssize(turns));
      r.draw(lanes_over_banks(setting, turns));
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    const auto in = v.input("in", 8 * n, any_word);
    const auto sums = v.output<unsigned>("sums", n, [=](Index i) {
      const auto eight = in.host().subspan(8 * i, 8);
      return std::accumulate(eight.begin(), eight.end(), 0U);
    });
    v.work({.bytes = in.bytes() + sums.bytes()});
    attempt.launch(v, "sum_eights", attempt.grid_over(n), in, sums, n);
  });
}

}  // namespace gpulab::labs

#include "lab_api/lab.hpp"

namespace gpulab::labs {

void instruction_sets(Lab& lab) {
  const Index n = lab.integer("n");
  lab.work({.bytes = 3 * n * Index{sizeof(unsigned)}, .is_comparable = false});

  const auto halve = [=](Variant& v, const std::string& kernel, int most_times) {
    const auto data = v.input("data", n, any_word);
    v.expect(data, [=](Index i) {
      return data[i] == 0 ? 0 : data[i] >> std::min(most_times, std::countr_zero(data[i]));
    });
    const auto before = v.output<unsigned>("before", n, [=](Index i) { return data[i]; });
    v.restore_before_each_sample();
    const Index block = v.integer("block");
    v.launch(v.kernel(kernel), ceil_div(n, block), block, data, before, n);
  };
  lab.variant("branch", [=](Variant& v) { halve(v, "halve_if_even", 1); });
  lab.variant("loop", [=](Variant& v) { halve(v, "halve_until_odd", 32); });
}

}  // namespace gpulab::labs

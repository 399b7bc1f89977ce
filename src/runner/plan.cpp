#include "runner/plan.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "course/param_values.hpp"

namespace gpulab {
namespace {

void refuse_foreign_params(const LabSpec& lab, const Selection& selection) {
  std::vector<std::string> flags;
  for (const ParamSpec& param : lab.params) flags.push_back("--" + param.name);
  for (const auto& [name, text] : selection.params) {
    if (std::ranges::count(flags, "--" + name) == 0) {
      throw UsageError("{} has no parameter --{}; it takes {}", lab.id, name, listed(flags, "and"));
    }
  }
}

std::vector<const VariantSpec*> chosen_variants(const LabSpec& lab, const Selection& selection) {
  std::set<const VariantSpec*> in_ladder_order;
  for (const std::string& name : selection.variants) in_ladder_order.insert(&lab.variant(name));
  if (in_ladder_order.empty()) {
    for (const VariantSpec& variant : lab.variants) in_ladder_order.insert(&variant);
  }
  return {in_ladder_order.begin(), in_ladder_order.end()};
}

// The lab's parameters, less those that are absent or that the user's own data replace.
std::vector<ParamSpec> params_in_use(const LabSpec& lab, const Selection& selection) {
  std::vector<ParamSpec> params = lab.params;
  for (const ParamSpec& param : lab.params) {
    const bool is_given = selection.params.contains(param.name);
    for (const std::string& name : is_given ? param.replaces : std::vector<std::string>{}) {
      if (selection.params.contains(name)) {
        throw UsageError("--{} brings the data, so it cannot go with --{}", param.name, name);
      }
      std::erase_if(params, [&](const ParamSpec& other) { return other.name == name; });
    }
  }
  std::erase_if(params, [&](const ParamSpec& param) {
    return param.is_optional() && !selection.params.contains(param.name);
  });
  return params;
}

// A toggle or an output that did nothing, or did it twice, would be a nasty surprise.
void refuse_futile_params(const LabSpec& lab, const Selection& selection,
                          const std::vector<Row>& rows) {
  for (const ParamSpec& param : lab.params) {
    if (!param.is_optional() || !selection.params.contains(param.name)) continue;
    if (std::ranges::none_of(rows, [&](const Row& row) { return find(row.params, param.name); })) {
      const auto user = std::ranges::find_if(lab.variants, [&](const VariantSpec& variant) {
        return std::ranges::count(variant.params, param.name) > 0;
      });
      throw UsageError("--{} needs the variant {}", param.name, user->id);
    }
    if (param.type == ParamType::output &&
        lab.problem(rows.front().params) != lab.problem(rows.back().params)) {
      throw UsageError("--{} holds one picture, but this sweep would make several", param.name);
    }
  }
}

Selection without_toggles_that_are_off(const LabSpec& lab, Selection selection) {
  for (const ParamSpec& param : lab.params) {
    const auto given = selection.params.find(param.name);
    if (param.type == ParamType::toggle && given != selection.params.end() &&
        parse_sweep(param, given->second).empty())
      selection.params.erase(given);
  }
  return selection;
}

class Planner {
 public:
  Planner(const LabSpec& lab, const Selection& selection, Scale scale)
      : lab_(lab), params_(params_in_use(lab, selection)) {
    std::size_t combinations = 1;
    for (const ParamSpec& param : params_) {
      const auto given = selection.params.find(param.name);
      if (given == selection.params.end() && !param.follows.empty()) continue;

      const bool small = scale == Scale::small && !param.emulator_default.empty();
      points_[param.name] = parse_sweep(param, given != selection.params.end() ? given->second
                                               : small ? param.emulator_default
                                                       : param.gpu_default);
      combinations *= points_[param.name].size();
      if (combinations > max_sweep_points) {
        throw UsageError("together these sweeps have more than the {} points that are allowed",
                         max_sweep_points);
      }
    }
  }

  std::vector<Row> rows(const std::vector<const VariantSpec*>& variants) const {
    std::vector<Row> rows;
    for (Row problem : extended({.lab = lab_.id}, problem_names())) {
      for (const VariantSpec* variant : variants) {
        problem.variant = variant->id;
        for (Row& row : extended(problem, variant->params)) rows.push_back(std::move(row));
      }
      rows.back().ends_problem = true;
    }
    return rows;
  }

 private:
  std::vector<std::string> problem_names() const {
    Params all;
    for (const ParamSpec& param : params_) all.push_back({param.name});
    std::vector<std::string> names;
    for (const Param& param : lab_.problem(all)) names.push_back(param.name);
    return names;
  }

  // `start`, with each combination of the values of `names` added.
  std::vector<Row> extended(const Row& start, const std::vector<std::string>& names) const {
    std::vector<Row> rows{start};
    std::vector<std::string> shorthands;
    for (const ParamSpec& param : params_) {
      if (std::ranges::count(names, param.name) == 0) continue;
      if (param.shorthand) shorthands.push_back(param.name);

      std::vector<Row> longer;
      for (const Row& row : rows) {
        for (const Point& point : points_for(param, row)) {
          longer.push_back(row);
          longer.back().params.push_back({param.name, point.value});
          if (row.objection.empty()) longer.back().objection = point.objection;
        }
      }
      rows = std::move(longer);
    }
    for (Row& row : rows) row.params = without(row.params, shorthands);
    return rows;
  }

  std::vector<Point> points_for(const ParamSpec& param, const Row& row) const {
    const auto own = points_.find(param.name);
    return own != points_.end() ? own->second
                                : std::vector{Point{value_of(row.params, param.follows)}};
  }

  const LabSpec& lab_;
  std::vector<ParamSpec> params_;
  std::map<std::string, std::vector<Point>> points_;
};

}  // namespace

std::vector<Row> plan(const LabSpec& lab, const Selection& selection, Scale scale) {
  if (lab.variants.empty()) {
    throw UsageError("{} has no kernels of its own to run{}", lab.id,
                     lab.exercise ? "; write one with `gpulab start " + lab.id + "`" : "");
  }
  refuse_foreign_params(lab, selection);
  const Selection wanted = without_toggles_that_are_off(lab, selection);
  auto rows = Planner(lab, wanted, scale).rows(chosen_variants(lab, wanted));
  refuse_futile_params(lab, wanted, rows);
  return rows;
}

Selection selection_of(const std::string& words) {
  Selection selection;
  for (const std::string& word : split(words, ' ')) {
    const auto parts = split(word, '=');
    if (parts[0] == "variant") {
      selection.variants = split(parts[1], ',');
    } else if (!word.empty()) {
      selection.params[parts[0]] = parts[1];
    }
  }
  return selection;
}

std::vector<Row> plan_for_emulator(const LabSpec& lab, const Selection& selection) {
  std::vector<Row> rows = plan(lab, selection, Scale::small);
  for (Row& row : rows) {
    for (auto& [name, value] : row.full_params.emplace(row.params)) {
      const ParamSpec* spec = lab.param(name);
      if (!spec->follows.empty() && !selection.params.contains(name))
        spec = lab.param(spec->follows);
      if (!spec->emulator_default.empty() && !selection.params.contains(spec->name))
        value = parse_sweep(*spec, spec->gpu_default).back().value;
    }
    if (variant_of(lab, row).runs_on_cpu)
      row.params = std::exchange(row.full_params, {}).value_or(row.params);
  }
  return rows;
}

const VariantSpec& variant_of(const LabSpec& lab, const Row& row) {
  static const VariantSpec learners{.id = learners_variant};
  return row.variant == learners.id ? learners : lab.variant(row.variant);
}

Result blank_result(const LabSpec& lab, const Row& row) {
  const VariantSpec& variant = variant_of(lab, row);
  return {row.lab, row.variant, row.params, {variant.baseline, variant.params, lab.watch}};
}

Row at_small_size(const LabSpec& lab, Row row) {
  for (auto& [name, value] : row.params) {
    const ParamSpec* spec = lab.param(name);
    if (!spec->follows.empty()) spec = lab.param(spec->follows);
    if (spec->emulator_default.empty()) continue;
    value = std::min(value, parse_sweep(*spec, spec->emulator_default).back().value);
  }
  return row;
}

}  // namespace gpulab

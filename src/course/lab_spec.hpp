// All that a course holds of one lab, apart from its code.
#pragma once

#include "course/exercise_spec.hpp"
#include "course/question.hpp"
#include "course/recipe.hpp"
#include "hardware/gpu_spec.hpp"
#include "results/finding.hpp"

namespace gpulab {

struct VariantSpec {
  std::string id;
  std::string summary;
  // The parameters that tune this variant. Those that tune no variant state the problem.
  std::vector<std::string> params;
  std::string source;  // Among the course's kernel files; empty for a baseline.
  int min_capability = 0;
  bool emulable = true;
  bool baseline = false;
  bool runs_on_cpu = false;
  std::optional<FindingKind> demonstrates;  // It is broken on purpose, in this way.

  bool is_opencl() const { return source.ends_with(".cl"); }
};

struct LabSpec {
  std::string id;
  std::string title;
  std::string summary;
  std::vector<std::string> topics;
  std::vector<std::string> watch;          // Counters that get a column of their own.
  bool reads_counters = false;             // A real card's own, unasked.
  std::vector<std::string> awkward_sizes;  // Each such as "n=1,33 block=96".
  std::string lesson;                      // In Markdown.
  std::vector<Question> questions;
  std::optional<ExerciseSpec> exercise;
  std::vector<ParamSpec> params;
  std::vector<VariantSpec> variants;
  std::optional<Recipe> recipe;  // If it has no driver in C++.
  std::string example;           // The whole program that it runs, if it has no variants.
  std::string folder;            // Of a teacher's own lab.

  bool can_run() const { return !variants.empty() || !example.empty(); }

  // With the defaults that suit the card.
  LabSpec sized_for(const GpuSpec& gpu) const;

  // What the lesson sets out to answer: its first words in bold.
  std::string opening_question() const;

  // Throws a UsageError if it has none.
  const ExerciseSpec& required_exercise() const;

  // Null if it has none of that name.
  const ParamSpec* param(std::string_view name) const;

  // In any letter case. Throws a UsageError that names the nearest.
  const VariantSpec& variant(std::string_view name) const;

  // Those of `values` that state the problem.
  Params problem(const Params& values) const;
};

}  // namespace gpulab

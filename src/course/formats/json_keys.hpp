// The JSON keys of a course's parts. Those of goals, exercises and questions are also the keys of
// the files that they are written in.
#pragma once

#include "course/course.hpp"
#include "results/formats/params_json.hpp"

namespace gpulab {

void fields(ParamSpec& param, auto field) {
  field("name", param.name);
  field("type", param.type);
  field("help", param.help);
  field("min", param.min);
  field("max", param.max);
  field("max_counts", param.max_counts);
  field("allowed", param.allowed);
  field("gpu_default", param.gpu_default);
  field("small_card_default", param.small_card_default);
  field("emulator_default", param.emulator_default);
  field("follows", param.follows);
  field("shorthand", param.shorthand);
  field("replaces", param.replaces);
}

void fields(VariantSpec& variant, auto field) {
  field("id", variant.id);
  field("summary", variant.summary);
  field("params", variant.params);
  field("source", variant.source);
  field("min_capability", variant.min_capability);
  field("emulable", variant.emulable);
  field("baseline", variant.baseline);
  field("runs_on_cpu", variant.runs_on_cpu);
  field("demonstrates", variant.demonstrates);
}

void fields(GoalSpec& goal, auto field) {
  field("id", goal.id);
  field("text", goal.text);
  field("count", goal.count);
  field("per", goal.per);
  field("at_most", goal.at_most);
  field("at_least", goal.at_least);
  field("hints", goal.hints);
}

void fields(ProgramCase& run, auto field) {
  field("arguments", run.arguments);
  field("input", run.input);
  field("prints", run.prints);
}

void fields(ProgramTask& task, auto field) {
  field("runs", task.runs);
  field("any_order", task.any_order);
  field("tolerance", task.tolerance);
}

void fields(Rubric& rubric, auto field) {
  field("compiles", rubric.compiles);
  field("small_sizes", rubric.small_sizes);
  field("whole_tiles", rubric.whole_tiles);
  field("partial_tiles", rubric.partial_tiles);
  field("findings", rubric.findings);
  field("goals", rubric.goals);
}

void fields(ExercisePart& part, auto field) { field("starter", part.starter); }

void fields(ExerciseSpec& exercise, auto field) {
  field("extents", exercise.extents);
  field("transposes", exercise.transposes);
  field("scans_totals", exercise.scans_totals);
  field("stands_alone", exercise.stands_alone);
  field("fixed", exercise.fixed);
  field("widest", exercise.widest);
  field("small", exercise.small);
  field("also", exercise.also);
  field("goals_at", exercise.goals_at);
  field("goals", exercise.goals);
  field("hints", exercise.hints);
  field("program", exercise.program);
  field("parts", exercise.parts);
  field("params", exercise.params);
}

void fields(Claim& claim, auto field) {
  field("settings", claim.settings);
  field("rows", claim.rows);
  field("figure", claim.figure);
  field("measured", claim.is_measured);
  field("at_least", claim.at_least);
  field("at_most", claim.at_most);
}

void fields(Question& question, auto field) {
  field("id", question.id);
  field("topic", question.topic);
  field("text", question.text);
  field("why", question.why);
  field("experiment", question.experiment);
  field("choices", question.choices);
  field("draws", question.draws);
  field("formula", question.formula);
}

void fields(BufferRecipe& buffer, auto field) {
  field("name", buffer.name);
  field("role", buffer.role);
  field("type", buffer.type);
  field("count", buffer.count);
  field("low", buffer.low);
  field("high", buffer.high);
  field("starts", buffer.starts);
  field("tolerance", buffer.tolerance);
  field("relative_tolerance", buffer.relative_tolerance);
}

void fields(LaunchRecipe& launch, auto field) {
  field("kernel", launch.kernel);
  field("template_arguments", launch.template_arguments);
  field("grid", launch.grid);
  field("block", launch.block);
  field("shared_bytes", launch.shared_bytes);
  field("arguments", launch.arguments);
}

void fields(VariantRecipe& variant, auto field) {
  field("header", variant.header);
  field("launches", variant.launches);
  field("requirements", variant.requirements);
}

void fields(Recipe& recipe, auto field) {
  field("folder", recipe.folder);
  field("is_built_in", recipe.is_built_in);
  field("extents", recipe.extents);
  field("buffers", recipe.buffers);
  field("launches", recipe.launches);
  field("requirements", recipe.requirements);
  field("variants", recipe.variants);
  field("bytes", recipe.bytes);
  field("flops", recipe.flops);
  field("reference_files", recipe.reference_files);
  field("reference_arguments", recipe.reference_arguments);
}

void fields(LabSpec& lab, auto field) {
  field("id", lab.id);
  field("title", lab.title);
  field("summary", lab.summary);
  field("topics", lab.topics);
  field("watch", lab.watch);
  field("lesson", lab.lesson);
  field("questions", lab.questions);
  field("exercise", lab.exercise);
  field("params", lab.params);
  field("variants", lab.variants);
  field("recipe", lab.recipe);
}

void fields(Course& course, auto field) {
  field("labs", course.labs);
  field("kernel_files", course.kernel_files);
}

}  // namespace gpulab

// A lab's entry in the catalogue, for people.
#pragma once

#include "course/course.hpp"
#include "course/glossary.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

std::string default_of(const ParamSpec& param);
std::string help_of(const ParamSpec& param);
std::string render_params(const LabSpec& lab, const Terminal& terminal);
std::string render_variants(const LabSpec& lab, const Terminal& terminal);

// With its translations, and the lab of `course` that teaches it.
std::string render_term(const Term& entry, const Course& course, const Terminal& terminal);

}  // namespace gpulab

// The words of the course, with their French and Polish.
#pragma once

#include <vector>

#include "core/embedded.hpp"

namespace gpulab {

struct Term {
  std::string term;
  std::vector<std::string> also;  // Other English spellings.
  std::string meaning;
  std::vector<std::string> french, polish;
  std::string lab;  // That teaches it, if any.
};

class Glossary {
 public:
  // From lessons/glossary.json.
  explicit Glossary(const Files& files);

  const std::vector<Term>& terms() const { return terms_; }

  // Letter case, accents, punctuation and endings do not count. An English word hides a foreign
  // one that is spelled the same. A foreign word may have several meanings.
  std::vector<const Term*> find(std::string_view word) const;

  // Those that have `word` among their words, in any language.
  std::vector<const Term*> containing(std::string_view word) const;

 private:
  std::vector<Term> terms_;
};

}  // namespace gpulab

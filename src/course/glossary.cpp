#include "course/glossary.hpp"

#include <fmt/ranges.h>

#include <regex>

#include "core/text.hpp"
#include "json/json.hpp"
#include "results/finding.hpp"

namespace gpulab {

void fields(Term& entry, auto field) {
  field("term", entry.term);
  field("also", entry.also);
  field("meaning", entry.meaning);
  field("french", entry.french);
  field("polish", entry.polish);
  field("lab", entry.lab);
}

namespace {

constexpr std::size_t longest_word = 200;

// The letters of French and Polish, since not every keyboard has them. Each takes two bytes.
std::string without_accents(std::string_view text) {
  constexpr std::string_view accented = "àâçéèêëîïôùûüąćęłńóśźżÀÂÇÉÈÊËÎÏÔÙÛÜĄĆĘŁŃÓŚŹŻ";
  constexpr std::string_view plain = "aaceeeeiiouuuacelnoszz";
  std::string result = replace_all(replace_all(text, "œ", "oe"), "’", "'");
  for (std::size_t k = 0; k < accented.size() / 2; ++k)
    result = replace_all(result, accented.substr(2 * k, 2), plain.substr(k % plain.size(), 1));
  return result;
}

// Its words in the singular, each with a space on both sides.
std::string key_of(std::string_view text) {
  std::string letters = lowercase(without_accents(text));
  std::ranges::replace_if(
      letters, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; }, ' ');
  std::string key = " ";
  for (std::string word : split(letters, ' ')) {
    if (word.size() > 2 && (word.ends_with('s') || word.ends_with("ux"))) word.pop_back();
    if (!word.empty()) key += word + " ";
  }
  return key;
}

// Polish words change their endings with number and case: wątek, wątki, wątków.
std::string stems_of(std::string_view text) {
  static const std::regex ending("(ami|ach|ych|ego|ej|ow|om|em|[aeiouy]+) ");
  return replace_all(std::regex_replace(key_of(text), ending, " "), "ek ", "k ");
}

std::vector<std::string> english_of(const Term& entry) {
  std::vector<std::string> words = entry.also;
  words.push_back(entry.term);
  return words;
}

std::vector<std::string> foreign_of(const Term& entry) {
  std::vector<std::string> words = entry.french;
  words.insert(words.end(), entry.polish.begin(), entry.polish.end());
  return words;
}

}  // namespace

Glossary::Glossary(const Files& files)
    : terms_(Json::parse(text_of(files, "lessons/glossary.json")).get<std::vector<Term>>()) {
  for (Term& entry : terms_) {
    for (const FindingKindInfo& kind : finding_kinds) {
      if (entry.meaning.empty() &&
          std::ranges::count(english_of(entry), key_of(kind.name), key_of) > 0)
        entry.meaning = fmt::format("A kind of finding. {}.", kind.meaning);
    }
  }
}

std::vector<const Term*> Glossary::find(std::string_view word) const {
  std::vector<const Term*> found;
  if (word.size() > longest_word) return found;
  for (const auto& [words_of, form_of] :
       {std::pair{&english_of, &key_of}, {&foreign_of, &key_of}, {&foreign_of, &stems_of}}) {
    for (const Term& entry : terms_) {
      if (std::ranges::count(words_of(entry), form_of(word), form_of) > 0) found.push_back(&entry);
    }
    if (!found.empty()) break;
  }
  return found;
}

std::vector<const Term*> Glossary::containing(std::string_view word) const {
  std::vector<const Term*> found;
  for (const Term& entry : terms_) {
    if (key_of(fmt::format("{} {}", entry.term, fmt::join(foreign_of(entry), " ")))
            .find(key_of(word)) != std::string::npos)
      found.push_back(&entry);
  }
  return found;
}

}  // namespace gpulab

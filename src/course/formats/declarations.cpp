#include "course/formats/declarations.hpp"

#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/tokens.hpp"

namespace gpulab {
namespace {

// What lies between `opening` and the next `closing`, and takes all that off `text`.
std::string_view take_between(std::string_view& text, std::string_view opening,
                              std::string_view closing) {
  const std::size_t end = text.find(closing, opening.size());
  if (!text.starts_with(opening) || end == std::string_view::npos)
    throw UsageError("write a launch as in CUDA: kernel<<<grid, block>>>(in, out, n)");
  const std::string_view inside = text.substr(opening.size(), end - opening.size());
  text = trim(text.substr(end + closing.size()));
  return inside;
}

std::vector<Tokens> reference_parameters(std::string_view source) {
  const Tokens tokens = tokens_of(source);
  const auto start = std::ranges::search(tokens, Tokens{"void", "reference", "("});
  if (start.empty()) throw UsageError("it must define a function `void reference(...)`");
  std::vector<Tokens> parameters(1);
  for (auto token = start.end(); token != tokens.end() && *token != ")"; ++token) {
    if (*token == ",") {
      parameters.emplace_back();
    } else {
      parameters.back().push_back(*token);
    }
  }
  return parameters;
}

}  // namespace

std::optional<ElementType> element_type_of(std::string_view type) {
  using enum ElementType;
  static const std::map<std::string, ElementType> other_spellings{
      {"int32_t", i32},  {"unsigned int", u32}, {"uint32_t", u32},
      {"long", i64},     {"int64_t", i64},      {"unsigned long", u64},
      {"uint64_t", u64}, {"size_t", u64},       {"uint8_t", u8}};
  Tokens words = tokens_of(type);
  std::erase_if(words, [](std::string_view word) {
    return !is_identifier(word) || word == "const" || word == "std" ||
           word.starts_with("__restrict");
  });
  const std::string name = fmt::format("{}", fmt::join(words, " "));
  return other_spellings.contains(name) ? other_spellings.at(name) : from_name<ElementType>(name);
}

void read_array(std::string_view text, BufferRecipe& buffer) {
  text = trim(text);
  const std::size_t bracket = text.find('[');
  if (bracket == std::string_view::npos || !text.ends_with(']'))
    throw UsageError("write it as a type and a length, such as float[n] or int[rows * cols]");
  const auto type = element_type_of(text.substr(0, bracket));
  if (!type) {
    throw UsageError("there is no type '{}'; choose one of {}", text.substr(0, bracket),
                     fmt::join(names_of(ElementType{}), ", "));
  }
  buffer.type = *type;
  buffer.count = text.substr(bracket + 1, text.size() - bracket - 2);
}

LaunchRecipe read_launch(std::string_view text) {
  text = trim(text);
  LaunchRecipe launch{.kernel = std::string(trim(text.substr(0, text.find('<'))))};
  text.remove_prefix(std::min(text.find('<'), text.size()));
  if (!text.starts_with("<<<"))
    launch.template_arguments = split_arguments(take_between(text, "<", ">"));
  const auto geometry = split_arguments(take_between(text, "<<<", ">>>"));
  if (geometry.size() != 2 && geometry.size() != 3)
    throw UsageError("between <<< and >>> come the grid, the block and, if any, the shared bytes");
  if (text.ends_with(';')) text.remove_suffix(1);
  if (!is_identifier(launch.kernel) || !text.starts_with('(') || !text.ends_with(')'))
    throw UsageError("write a launch as in CUDA: kernel<<<grid, block>>>(in, out, n)");

  launch.grid = geometry[0];
  launch.block = geometry[1];
  launch.shared_bytes = geometry.size() == 3 ? geometry[2] : "shared";
  launch.arguments = split_arguments(text.substr(1));
  return launch;
}

std::vector<std::string> reference_arguments(std::string_view source, const Recipe& recipe,
                                             const std::vector<std::string>& numbers) {
  std::vector<std::string> known = numbers;
  for (const BufferRecipe& buffer : recipe.buffers) {
    if (buffer.role != BufferRole::scratch) known.push_back(buffer.name);
  }

  std::vector<std::string> names;
  for (Tokens words : reference_parameters(source)) {
    const bool is_pointer = std::ranges::count(words, "*") + std::ranges::count(words, "[") > 0;
    words.erase(std::ranges::find(words, "["), words.end());
    const std::string name(words.empty() ? "" : words.back());
    const BufferRecipe* const buffer = recipe.buffer(name);
    if (std::ranges::count(known, buffer != nullptr ? name : lowercase(name)) == 0) {
      throw UsageError("reference() takes '{}', but its parameters must be named after {}", name,
                       listed(known, "or"));
    }
    words.pop_back();
    const auto type = element_type_of(fmt::format("{}", fmt::join(words, " ")));
    if (buffer == nullptr && is_pointer)
      throw UsageError("in reference(), {} must be a number, not a pointer", name);
    if (buffer != nullptr && (!is_pointer || type != buffer->type))
      throw UsageError("in reference(), {} must be a {}*, as in lab.json", name,
                       name_of(buffer->type));
    names.push_back(name);
  }
  for (const BufferRecipe& buffer : recipe.buffers) {
    if (buffer.is_checked() && std::ranges::count(names, buffer.name) == 0)
      throw UsageError("reference() must take {}, and write the right answer there", buffer.name);
  }
  return names;
}

}  // namespace gpulab

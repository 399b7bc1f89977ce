#include "report/prose.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <memory>

#include "core/text.hpp"

namespace gpulab::report {
namespace {

constexpr int cmark_options = CMARK_OPT_VALIDATE_UTF8;

std::string taken(char* text) {
  return std::unique_ptr<char, void (*)(void*)>(text, std::free).get();
}

class Tree {
 public:
  explicit Tree(std::string_view markdown) {
    cmark_gfm_core_extensions_ensure_registered();
    for (const char* name : {"table", "strikethrough"})
      cmark_parser_attach_syntax_extension(parser_.get(), cmark_find_syntax_extension(name));
    cmark_parser_feed(parser_.get(), markdown.data(), markdown.size());
    root_.reset(cmark_parser_finish(parser_.get()));
  }

  std::vector<cmark_node*> nodes_of(cmark_node_type type) const {
    std::vector<cmark_node*> nodes;
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(root_.get()),
                                                                  cmark_iter_free);
    for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
      cmark_node* const node = cmark_iter_get_node(walk.get());
      if (event == CMARK_EVENT_ENTER && cmark_node_get_type(node) == type) nodes.push_back(node);
    }
    return nodes;
  }

  Prose rendered() const {
    return {taken(cmark_render_html(root_.get(), cmark_options,
                                    cmark_parser_get_syntax_extensions(parser_.get()))),
            taken(cmark_render_commonmark(root_.get(), cmark_options, 0))};
  }

 private:
  std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser_{cmark_parser_new(cmark_options),
                                                                 cmark_parser_free};
  std::unique_ptr<cmark_node, void (*)(cmark_node*)> root_{nullptr, cmark_node_free};
};

void replace_by_text(cmark_node* html, bool is_block) {
  cmark_node* const text = cmark_node_new(CMARK_NODE_TEXT);
  cmark_node_set_literal(text, cmark_node_get_literal(html));
  cmark_node* const paragraph = is_block ? cmark_node_new(CMARK_NODE_PARAGRAPH) : nullptr;
  if (is_block) cmark_node_append_child(paragraph, text);
  cmark_node_replace(html, is_block ? paragraph : text);
  cmark_node_free(html);
}

}  // namespace

// In a text on CUDA, <float> is far more often a template's argument than a tag.
Prose prose_of(std::string_view markdown) {
  const Tree tree(markdown);
  for (cmark_node* const html : tree.nodes_of(CMARK_NODE_HTML_INLINE)) replace_by_text(html, false);
  for (cmark_node* const html : tree.nodes_of(CMARK_NODE_HTML_BLOCK)) {
    const std::string_view text = cmark_node_get_literal(html);
    const bool is_comment =
        text.starts_with("<!--") && text.find("-->") + 4 >= text.size() && text.ends_with("-->\n");
    is_comment ? cmark_node_free(html) : replace_by_text(html, true);
  }
  return tree.rendered();
}

Outline outline_of(std::string_view markdown) {
  const Tree tree(markdown);
  Outline outline;
  for (const cmark_node_type type : {CMARK_NODE_CODE_BLOCK, CMARK_NODE_HTML_BLOCK}) {
    for (cmark_node* const block : tree.nodes_of(type)) {
      for (int line = cmark_node_get_start_line(block); line <= cmark_node_get_end_line(block);
           ++line)
        outline.code_lines.insert(line);
    }
  }
  const std::vector<cmark_node*> headings = tree.nodes_of(CMARK_NODE_HEADING);
  if (!headings.empty())
    outline.title = trim(taken(cmark_render_plaintext(headings.front(), cmark_options, 0)));
  return outline;
}

}  // namespace gpulab::report

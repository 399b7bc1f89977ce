#include "cli/shell/line_reader.hpp"

#include <fcntl.h>
#include <histedit.h>

#include <algorithm>
#include <clocale>
#include <fstream>

#include "cli/output.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "os/descriptor.hpp"
#include "os/interrupt.hpp"
#include "os/user_folders.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab::cli {
namespace {

class Pipe final : public LineReader {
 public:
  // The prompt and the line are echoed, so that the output reads as it would on a terminal.
  std::optional<std::string> read(const std::string& prompt,
                                  const Completer& /*completer*/) override {
    while (unread_.find('\n') == std::string::npos) {
      throw_if_interrupted();
      if (unread_.size() > max_line_bytes) throw UsageError("a line of input is longer than 1 MiB");
      if (input_.wait_for_input(100) && !input_.read_some(unread_)) break;
    }
    if (unread_.starts_with(byte_order_mark)) unread_.erase(0, byte_order_mark.size());
    if (unread_.empty()) return std::nullopt;

    const std::size_t end = std::min(unread_.find('\n'), unread_.size());
    std::string line(trim(unread_.substr(0, end)));
    unread_.erase(0, end + 1);
    say_aside("{}{}\n", prompt, line);
    return line;
  }

 private:
  static constexpr std::size_t max_line_bytes = 1 << 20;

  Descriptor input_{dup(STDIN_FILENO)};
  std::string unread_;
};

class Editor final : public LineReader {
 public:
  Editor() {
    history(history_.get(), &event_, H_SETSIZE, 1000);
    history(history_.get(), &event_, H_SETUNIQUE, 1);
    std::ifstream earlier(history_file_);
    for (std::string line; std::getline(earlier, line);)
      history(history_.get(), &event_, H_ENTER, line.c_str());
    EditLine* const editor = editor_.get();
    el_set(editor, EL_CLIENTDATA, this);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, history, history_.get());
    el_set(
        editor, EL_PROMPT, +[](EditLine* asking) { return of(asking).prompt_.data(); });
    el_set(
        editor, EL_ADDFN, "complete", "",
        +[](EditLine* asking, int) { return of(asking).complete(); });
    el_set(editor, EL_BIND, "^I", "complete", nullptr);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  }

  std::optional<std::string> read(const std::string& prompt, const Completer& completer) override {
    prompt_ = prompt;
    completer_ = completer;
    throw_if_interrupted();
    int count = 0;
    const char* const typed = el_gets(editor_.get(), &count);
    if (typed == nullptr) {
      say("\n");
      throw_if_interrupted();
      return std::nullopt;
    }

    std::string line(trim(typed));
    if (completer && !line.empty()) remember(line);
    return line;
  }

 private:
  static Editor& of(EditLine* editor) {
    Editor* self = nullptr;
    el_get(editor, EL_CLIENTDATA, &self);
    return *self;
  }

  // Only the characters' encoding, so that numbers read and print alike everywhere.
  static EditLine* start() {
    std::setlocale(LC_CTYPE, "");
    return el_init("gpulab", stdin, stdout, stderr);
  }

  // The file is only added to, so that neither a full disk nor a second shell loses earlier lines.
  // A history that cannot be saved is no reason to stop.
  void remember(const std::string& line) {
    history(history_.get(), &event_, H_ENTER, line.c_str());
    std::error_code ignored;
    create_directories(history_file_.parent_path(), ignored);
    Descriptor(open(history_file_.c_str(), O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR))
        .write_all(line + "\n");
  }

  unsigned char complete() {
    const LineInfo* const line = el_line(editor_.get());
    Words words = split({line->buffer, line->cursor}, ' ');
    words.erase(std::remove(words.begin(), words.end() - 1, ""), words.end() - 1);
    const Words matches = completer_ ? completer_(words) : Words{};
    if (matches.empty()) return CC_ERROR;

    std::string common = matches.front();
    for (const std::string& match : matches)
      common.erase(std::ranges::mismatch(common, match).in1, common.end());
    if (matches.size() == 1 && !common.ends_with('/')) common += ' ';
    if (common.size() > words.back().size()) {
      el_insertstr(editor_.get(), common.substr(words.back().size()).c_str());
      return CC_REFRESH;
    }
    std::string list;
    for (const std::string& match : matches) list += match + "  ";
    say("\n{}", Terminal::of(stdout).wrap("", trim(list), 0));
    return CC_REDISPLAY;
  }

  DeferredInterrupts
      while_editing_;  // Ctrl-C only drops a line, and the terminal must be restored.
  std::filesystem::path history_file_ = state_folder() / "history";
  std::unique_ptr<History, decltype(&history_end)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{start(), el_end};
  HistEvent event_{};
  std::string prompt_;
  Completer completer_;
};

}  // namespace

bool is_interactive() { return isatty(STDIN_FILENO) == 1 && isatty(STDOUT_FILENO) == 1; }

std::unique_ptr<LineReader> open_standard_input() {
  if (is_interactive()) return std::make_unique<Editor>();
  return std::make_unique<Pipe>();
}

Words words_of(const std::string& line) {
  const std::unique_ptr<Tokenizer, decltype(&tok_end)> tokenizer(tok_init(nullptr), tok_end);
  int count = 0;
  const char** words = nullptr;
  if (tok_str(tokenizer.get(), line.c_str(), &count, &words) != 0)
    throw UsageError("a quote is never closed");
  return {words, words + count};
}

}  // namespace gpulab::cli

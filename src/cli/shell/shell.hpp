// The lab bench: a current lab and its settings, with a few commands of its own. All others go to
// the ordinary parser.
#pragma once

#include "cli/command.hpp"
#include "cli/context.hpp"

namespace gpulab::cli {

class Shell {
 public:
  // `settings` are flags, by their names without the dashes.
  Shell(Context& context, Settings settings) : context_(context), settings_(std::move(settings)) {}

  std::string prompt() const;
  Words complete(const Words& words) const;
  Ending execute(Words words);
  bool has_ended() const { return has_ended_; }

 private:
  struct Builtin {
    std::string name, operands, summary;
    void (Shell::*run)(const Words& operands);
  };
  static const std::vector<Builtin> builtins;

  void use(const Words& operands);
  void set(const Words& operands);
  void unset(const Words& operands);
  void show(const Words& operands);
  void next(const Words& operands);
  void save(const Words& operands);
  void help(const Words& operands);
  void quit(const Words& operands);

  const LabSpec* lab() const;
  const ParamSpec* param(const std::string& name) const;
  Words setting_names() const;
  Words with_settings(Words words) const;
  void show_what_moved() const;

  Context& context_;
  std::string lab_id_;
  Settings settings_;
  bool has_ended_ = false;
};

}  // namespace gpulab::cli

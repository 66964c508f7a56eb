// Declaring commands and their arguments. It wraps CLI11, which is slow to compile and so stays
// inside parser.cpp. Every variable given here must outlive the parse.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace agon::judge::cli {

class Parser {
 public:
  /// Returns the exit status.
  using Action = std::function<int()>;

  explicit Parser(const std::string& description);

  /// A subcommand. One without an action only holds further subcommands.
  Parser command(const std::string& name, const std::string& summary, Action action = nullptr);

  /// A subcommand that calls `run`. Its flags are to be bound to the returned arguments.
  template <class Arguments>
  std::pair<Parser, std::remove_const_t<Arguments>*> command(const std::string& name,
                                                             const std::string& summary,
                                                             int (*run)(Arguments&)) {
    const auto arguments = std::make_shared<std::remove_const_t<Arguments>>();
    return {command(name, summary, [=] { return run(*arguments); }), arguments.get()};
  }

  Parser& positional(const std::string& name, std::string& value, const std::string& help,
                     bool required = true);
  Parser& positionals(const std::string& name, std::vector<std::string>& values,
                      const std::string& help, bool required = true);

  // `names` is like "-o,--option"; `kind` names the value in the help, like "FILE".
  Parser& flag(const std::string& names, bool& value, const std::string& help);
  Parser& text(const std::string& names, const std::string& kind, std::optional<std::string>& value,
               const std::string& help);
  Parser& texts(const std::string& names, const std::string& kind, std::vector<std::string>& values,
                const std::string& help);
  Parser& integer(const std::string& names, std::optional<int>& value, int min, int max,
                  const std::string& help);
  Parser& real(const std::string& names, std::optional<double>& value, double min, double max,
               const std::string& help);

  /// Shown at the end of --help.
  Parser& examples(const std::vector<std::string>& lines);

  /// Parses, and runs the chosen command. Bad usage is an InputError.
  int run(int argc, char** argv);

 private:
  struct Root;
  Parser(std::shared_ptr<Root> root, CLI::App* app) : root_(std::move(root)), app_(app) {}

  std::shared_ptr<Root> root_;
  CLI::App* app_;
};

}  // namespace agon::judge::cli

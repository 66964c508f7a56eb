// Declaring commands and their arguments. It wraps CLI11, which is slow to compile and so stays
// inside parser.cpp. Every variable given here must outlive the parse.
#pragma once

#include "judge/match/settings_table.hpp"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace agon::judge::cli {

/// The values of settings by their keys, as the user gave them.
struct GivenSettings {
  Json from_file = Json::object();
  Json typed = Json::object();  ///< These override the file's.

  [[nodiscard]] bool has(const std::string& key) const {
    return typed.contains(key) || from_file.contains(key);
  }
  /// Throws InputError.
  void apply(const SettingsTable& table) const {
    apply_given(table, from_file);
    apply_given(table, typed);
  }
};

class Parser {
 public:
  /// Returns the exit status.
  using Action = std::function<int()>;

  explicit Parser(const std::string& description);

  /// The help lists the subcommands that are added from now on under this heading.
  void group(std::string heading) { heading_ = std::move(heading); }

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

  // `names` is like "-o,--option", and `kind` names the value in the help, like "FILE". A `value`
  // is a variable that holds the default, or an optional.
  Parser& flag(const std::string& names, bool& value, const std::string& help);
  Parser& json(bool& value) { return flag("--json", value, "Print one JSON document"); }
  Parser& texts(const std::string& names, const std::string& kind, std::vector<std::string>& values,
                const std::string& help);

  Parser& text(const std::string& names, const std::string& kind, auto& value,
               const std::string& help) {
    return option(kind, {.name = names, .help = help},
                  [&value](const Json& given) { value = given.get<std::string>(); });
  }
  Parser& integer(const std::string& names, auto& value, int min, int max,
                  const std::string& help) {
    return option("N", Setting::integer(names, min, min, max, help),
                  [&value](const Json& given) { value = given.get<int>(); });
  }
  Parser& real(const std::string& names, auto& value, double min, double max,
               const std::string& help) {
    return option("X", Setting::real(names, min, min, max, help),
                  [&value](const Json& given) { value = given.get<double>(); });
  }

  /// A flag for each row that has one. The table itself need not outlive this call.
  Parser& settings(const SettingsTable& table, GivenSettings& given);

  /// Shown at the end of --help.
  Parser& examples(const std::vector<std::string>& lines);

  /// Parses, and runs the chosen command. Bad usage is an InputError.
  int run(int argc, char** argv);

 private:
  struct Root;
  using Store = std::function<void(const Json&)>;
  Parser& option(const std::string& kind, Setting setting, const Store& store);
  Parser(std::shared_ptr<Root> root, CLI::App* app) : root_(std::move(root)), app_(app) {}

  std::shared_ptr<Root> root_;
  CLI::App* app_;
  std::string heading_ = "Commands";
};

}  // namespace agon::judge::cli

// Declaring commands and their arguments. It wraps CLI11, which is slow to compile and so stays
// inside parser.cpp.
#pragma once

#include "judge/match/settings_table.hpp"

#include <any>
#include <functional>
#include <list>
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

using OptionalText = std::optional<std::string>;

/// A command's arguments are a struct that derives from this one, with a member for each:
///
///     bool& force = flag("--force", "Overwrite the file");
///
/// The member must be a reference, because the parser fills in the value later. The help lists the
/// arguments in the order of the members.
class Arguments {
 public:
  /// Declares the flags that every command has.
  explicit Arguments(CLI::App* command);

  std::string& positional(const std::string& name, const std::string& help, bool required = true);
  std::vector<std::string>& positionals(const std::string& name, const std::string& help,
                                        bool required = true);

  // `names` is like "-o,--option", and `kind` names the value in the help, like "FILE". With no
  // `usual` value, the result is an optional.
  bool& flag(const std::string& names, const std::string& help) {
    return flag(names, help, new_value(false));
  }
  /// A flag that sets a variable of the caller.
  bool& flag(const std::string& names, const std::string& help, bool& value);
  bool& json_flag() { return flag("--json", "Print one JSON document"); }
  std::vector<std::string>& texts(const std::string& names, const std::string& kind,
                                  const std::string& help);

  template <class Value = OptionalText>
  Value& text(const std::string& names, const std::string& kind, const std::string& help,
              const Value& usual = {}) {
    return option<std::string>(kind, {.name = names, .help = help}, usual);
  }
  std::optional<int>& integer(const std::string& names, int min, int max, const std::string& help) {
    return option<int>("N", Setting::integer(names, min, min, max, help), std::optional<int>());
  }
  // In the help of these two, {} stands for `usual`.
  int& integer(const std::string& names, int min, int max, const std::string& help, int usual);
  double& real(const std::string& names, double min, double max, const std::string& help,
               double usual);

  /// A flag for each row that has one. The table need not outlive this call. All tables of a
  /// command share one result.
  GivenSettings& settings(const SettingsTable& table);
  template <class Settings>
  GivenSettings& settings(SettingsTable (*table_of)(Settings&)) {
    Settings any;
    return settings(table_of(any));
  }

 private:
  using Store = std::function<void(const Json&)>;
  void add_option(const std::string& kind, Setting setting, const Store& store);

  template <class Type, class Value>
  Value& option(const std::string& kind, const Setting& setting, const Value& usual) {
    Value& value = new_value(usual);
    add_option(kind, setting, [&value](const Json& given) { value = given.get<Type>(); });
    return value;
  }
  template <class Value>
  Value& new_value(const Value& usual) {
    return std::any_cast<Value&>(values_.emplace_back(usual));
  }

  CLI::App* app_;
  std::list<std::any> values_;
  GivenSettings given_;
};

/// Returns the exit status.
using Action = std::function<int()>;

struct Subcommand {
  /// One that calls `run`. `first_members` initialise the first members of its arguments.
  template <class Own>
  Subcommand(std::string name, std::string summary, int (*run)(Own&),
             std::vector<std::string> examples, const auto&... first_members)
      : Subcommand(std::move(name), std::move(summary), std::move(examples), {}) {
    declare = [=](CLI::App* command) {
      const auto arguments =
          std::make_shared<std::remove_const_t<Own>>(Arguments(command), first_members...);
      return [=] { return run(*arguments); };
    };
  }
  /// One that only holds further subcommands.
  Subcommand(std::string name, std::string summary, std::vector<std::string> examples,
             std::vector<Subcommand> subcommands)
      : name(std::move(name)),
        summary(std::move(summary)),
        examples(std::move(examples)),
        subcommands(std::move(subcommands)) {}

  std::string name;
  std::string summary;
  std::vector<std::string> examples;  ///< Shown at the end of --help.
  std::vector<Subcommand> subcommands;
  /// Adds the arguments to the parser, and returns what to call once they are parsed.
  std::function<Action(CLI::App*)> declare;
};

/// The commands under one heading of the help.
struct CommandGroup {
  const char* heading = "";
  std::vector<const Subcommand*> commands;
};

/// Parses, and runs the chosen command. Bad usage is an InputError.
int parse_and_run(const std::string& description, const std::vector<CommandGroup>& groups,
                  const std::vector<std::string>& examples, int argc, char** argv);

}  // namespace agon::judge::cli

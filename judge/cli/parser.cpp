#include "judge/cli/parser.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/text.hpp"

#include <CLI/CLI.hpp>

namespace agon::judge::cli {
namespace {

std::vector<std::string> command_names(const CLI::App& app) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) {
    names.push_back(command->get_name());
  }
  return names;
}

/// Says what was not understood, with the nearest thing that would have been.
void refuse_leftovers(const CLI::App& app) {
  std::vector<std::string> words = app.remaining();
  std::erase(words, "--");
  if (words.empty()) {
    return;
  }
  if (words.front().starts_with('-')) {
    std::vector<std::string> flags;
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames()) {
        flags.push_back("--" + name);
      }
    }
    throw InputError(unknown_choice_message("flag", words.front(), flags));
  }
  if (const auto names = command_names(app); !names.empty()) {
    throw InputError(unknown_choice_message("command", words.front(), names));
  }
  throw InputError(fmt::format("one argument too many: {}. See --help", excerpt(words.front())));
}

std::string help_row(const std::string& left, const std::string& right, std::size_t width = 28) {
  return left.size() < width ? fmt::format("  {:{}}{}\n", left, width, right)
                             : fmt::format("  {}\n  {:{}}{}\n", left, "", width, right);
}

/// CLI11's own layout changes between its versions, and completion.bash reads this one.
std::string help_of(const CLI::App* app, const std::string& path, CLI::AppFormatMode /*mode*/) {
  std::string usage = fmt::format("Usage: {} [OPTIONS]", path);
  std::string positionals;
  std::string options;
  std::string commands;
  std::string heading;
  for (const CLI::Option* option : app->get_options()) {
    const std::string name = option->get_name(option->get_positional(), /*all_options=*/true);
    const bool repeats = option->get_expected_max() > 1;
    const std::string kind = option->get_type_name();
    const std::string left = cat(name, kind.empty() ? "" : " ", kind, repeats ? " ..." : "",
                                 option->get_required() ? " REQUIRED" : "");
    (option->get_positional() ? positionals : options) += help_row(left, option->get_description());
    if (option->get_positional()) {
      const std::string word = name + (repeats ? "..." : "");
      usage += option->get_required() ? ' ' + word : " [" + word + ']';
    }
  }
  for (const CLI::App* command : app->get_subcommands({})) {
    if (std::exchange(heading, command->get_group()) != command->get_group()) {
      commands += fmt::format("\n{}:\n", heading);
    }
    commands += help_row(command->get_name(), command->get_description(), /*width=*/12);
  }
  const auto section = [](const char* title, const std::string& rows) {
    return rows.empty() ? "" : fmt::format("\n{}:\n{}", title, rows);
  };
  return fmt::format("{}\n{}{}\n{}{}{}\n{}\n", app->get_description(), usage,
                     commands.empty() ? "" : " COMMAND", section("Positionals", positionals),
                     section("Options", options), commands, app->get_footer());
}

std::string footer_of(const std::vector<std::string>& examples) {
  return "Examples:\n  " + join(examples, "\n  ");
}

using Actions = std::map<const CLI::App*, Action>;

void add_command(CLI::App& parent, const Subcommand& command, const char* heading,
                 Actions& actions) {
  CLI::App* added = parent.add_subcommand(command.name, command.summary);
  added->footer(footer_of(command.examples))->group(heading);
  if (command.declare) {
    actions[added] = command.declare(added);
  }
  for (const Subcommand& inner : command.subcommands) {
    add_command(*added, inner, "Commands", actions);
  }
}

}  // namespace

Arguments::Arguments(CLI::App* command) : app_(command) {
  app_->add_flag_callback("-v,--verbose", report::set_verbose, "Say what the judge does");
  app_->add_option_function<std::string>("--messages", report::add_file,
                                         "Also write those messages to this file, with their times")
      ->type_name("FILE");
}

std::string& Arguments::positional(const std::string& name, const std::string& help,
                                   bool required) {
  auto& value = new_value(std::string());
  app_->add_option(name, value, help)->required(required)->type_name("");
  return value;
}

std::vector<std::string>& Arguments::positionals(const std::string& name, const std::string& help,
                                                 bool required) {
  auto& values = new_value(std::vector<std::string>());
  app_->add_option(name, values, help)->required(required)->type_name("");
  return values;
}

bool& Arguments::flag(const std::string& names, const std::string& help, bool& value) {
  app_->add_flag(names, value, help);
  return value;
}

std::vector<std::string>& Arguments::texts(const std::string& names, const std::string& kind,
                                           const std::string& help) {
  auto& values = new_value(std::vector<std::string>());
  app_->add_option(names, values, help)->allow_extra_args(false)->type_name(kind);
  return values;
}

int& Arguments::integer(const std::string& names, int min, int max, const std::string& help,
                        int usual) {
  const std::string shown = fmt::format(fmt::runtime(help), usual);
  return option<int>("N", Setting::integer(names, min, min, max, shown), usual);
}

double& Arguments::real(const std::string& names, double min, double max, const std::string& help,
                        double usual) {
  const std::string shown = fmt::format(fmt::runtime(help), usual);
  return option<double>("X", Setting::real(names, min, min, max, shown), usual);
}

void Arguments::add_option(const std::string& kind, Setting setting, const Store& store) {
  const std::string names =
      std::exchange(setting.name, std::string(split(setting.name, ',').back()));
  const auto take = [setting, store](const std::string& given) {
    store(setting.kind == Setting::Kind::text ? Json(given) : setting.parse(given));
  };
  app_->add_option_function<std::string>(names, take, setting.help)->take_last()->type_name(kind);
}

GivenSettings& Arguments::settings(const SettingsTable& table) {
  for (const SettingRow& row : table) {
    const std::vector<std::string_view> words = split(row.flag, ' ');
    const std::string names(words.front());
    const Store store = [this, key = row.key()](const Json& value) { given_.typed[key] = value; };
    if (names.empty()) {
      continue;
    }
    if (std::holds_alternative<bool*>(row.field)) {
      app_->add_flag_callback(names, [=] { store(!names.starts_with("--no-")); }, row.help);
    } else if (row.is_list()) {
      app_->add_option_function<std::vector<std::string>>(names, store, row.help)
          ->allow_extra_args(row.flag.ends_with("..."))
          ->type_name(std::string(split(words.back(), '.').front()));
    } else {
      add_option(std::string(words.back()), row.as_setting(names), store);
    }
  }
  return given_;
}

int parse_and_run(const std::string& description, const std::vector<CommandGroup>& groups,
                  const std::vector<std::string>& examples, int argc, char** argv) {
  CLI::App app(description, "agon");
  app.footer(footer_of(examples))->allow_extras()->require_subcommand(0, 1);
  app.allow_windows_style_options(false);  // There, /x would be a flag and not a path.
  app.formatter_fn(help_of);
  app.set_version_flag("--version", "agon " AGON_VERSION);
  Actions actions;
  for (const auto& [heading, commands] : groups) {
    for (const Subcommand* command : commands) {
      add_command(app, *command, heading, actions);
    }
  }
  std::string problem;
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    problem = error.what();
  }
  const CLI::App* chosen = &app;
  std::string path = "agon";
  for (refuse_leftovers(*chosen); !chosen->get_subcommands().empty(); refuse_leftovers(*chosen)) {
    chosen = chosen->get_subcommands().front();
    path += ' ' + chosen->get_name();
  }
  if (problem.empty() && !actions.contains(chosen)) {
    problem = "give one of: " + join(command_names(*chosen));
  }
  if (!problem.empty()) {
    throw InputError(fmt::format("{}. See `{} --help`", problem, path));
  }
  return actions.at(chosen)();
}

}  // namespace agon::judge::cli

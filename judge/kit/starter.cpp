#include "judge/game/catalog.hpp"
#include "judge/game/external/game.hpp"
#include "judge/kit/starter.hpp"
#include "judge/match/check.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/cache.hpp"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <ranges>

namespace agon::judge {
namespace {

std::string text_of(const fs::path& path) { return read_all(open_file(path)); }

using boost::algorithm::replace_all;

/// By language: the file that gets the game's starter.
const std::map<std::string, fs::path> kStarterSources{
    {"cpp", "main.cpp"},      {"csharp", "Bot.cs"},  {"go", "bot.go"},      {"java", "Bot.java"},
    {"javascript", "bot.js"}, {"python", "main.py"}, {"rust", "src/bot.rs"}};

std::map<std::string, std::string> texts_under(const fs::path& folder) {
  std::map<std::string, std::string> texts;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().parent_path().filename() != "__pycache__") {
      texts[entry.path().lexically_relative(folder)] = text_of(entry.path());
    }
  }
  return texts;
}

/// The game's own starter in that language, if it has one: starters/LANGUAGE in its folder.
std::map<std::string, std::string> authors_starter(const std::string& game,
                                                   const std::string& language) {
  const fs::path folder =
      fs::exists(game) ? game_folder_at(real_path(game)) / "starters" / language : "";
  return fs::is_directory(folder) ? texts_under(folder) : std::map<std::string, std::string>();
}

/// fallback_action() as JSON text, in a string literal that every starter's language reads.
/// Empty if there is none.
std::string fallback_literal(const GamePtr& game) {
  return cached_text("fallback " + game->hash() + game->agent_home(), [&] {
    const std::optional<Json> action = fallback_action(game);
    return action ? dump(action->dump(-1, ' ', /*ensure_ascii=*/true)) : "";
  });
}

/// A word that the command line takes for this folder, and not for a reference agent or a name.
std::string agent_word(const std::string& game, const fs::path& folder) {
  const std::string word = folder;
  const bool ambiguous = word.find_first_of("=:") < word.find('/') || word.starts_with('-') ||
                         word == "tcp" || word == "human" ||
                         std::ranges::count(reference_agents(game), word) != 0;
  return shell_quote(ambiguous ? "./" + word : word);
}

}  // namespace

void Starter::write_to(const fs::path& folder) const {
  for (const auto& [name, text] : files) {
    if (fs::exists(fs::symlink_status(folder / name))) {
      throw InputError(
          fmt::format("{} exists already; choose another folder", (folder / name).string()));
    }
  }
  for (const auto& [name, text] : files) {
    write_all(create_file(folder / name, /*overwrite=*/false), text, folder / name);
  }
}

std::vector<std::string> starter_languages() {
  const auto names = std::views::keys(kStarterSources);
  return {names.begin(), names.end()};
}

std::string starter_language(const std::string& typed) {
  const std::map<std::string, std::string> others{
      {"c++", "cpp"}, {"c#", "csharp"}, {"js", "javascript"}, {"golang", "go"}};
  std::string language = lower_case(typed);
  language = others.contains(language) ? others.at(language) : language;
  require_choice("language", language, starter_languages());
  return language;
}

Starter agent_starter(const fs::path& folder, const std::string& game, const std::string& language,
                      const std::string& game_from_folder, const GamePtr& stored) {
  const GamePtr type = stored ? stored : find_game(game);
  const GameInfo& info = type->info();
  const auto authors = authors_starter(type->is_built_in() ? "" : game, language);
  if (type->has_foreign_agents() && authors.empty()) {
    throw InputError(info.name +
                     " takes bots as its own platform does, so start from one of those");
  }
  const bool built_in = type->is_built_in();
  const fs::path& source = kStarterSources.at(language);
  const fs::path kit = installed_data("starters") / language;
  Starter starter{.files = texts_under(kit / "common"), .source = source};
  // A language that cannot load a header game's environment chooses from the list "legal".
  const fs::path own = (kit / type->starter_name()).replace_extension(source.extension());
  starter.files[source] =
      text_of(fs::exists(own) ? own : (kit / "external").replace_extension(source.extension()));
  if ((!fs::exists(own) || type->starter_name() == "external") &&
      type->starter_name() != "header" && authors.empty()) {
    if (const std::string literal = fallback_literal(type); !literal.empty()) {
      replace_all(starter.files[source], R"("null")", literal);
    } else {
      report::warning(
          fmt::format("the {} starter forfeits until it is edited, since this game lists no "
                      "\"legal\" actions and none is always legal. The game's author can add that "
                      "list, or a folder starters/LANGUAGE",
                      language));
    }
  }
  if (!info.higher_is_better) {
    replace_all(starter.files[source], "BETTER = True", "BETTER = False");
    replace_all(starter.files[source], "BETTER: bool = true", "BETTER: bool = false");
    replace_all(starter.files[source], "IsBetter = true", "IsBetter = false");
  }
  const auto seats = [&](const std::string& own) {
    const bool has_random = std::ranges::count(reference_agents(type->agent_home()), "random") != 0;
    const std::string rival = has_random ? "random" : own;
    std::vector<std::string> words(info.min_seats, built_in ? "greedy" : rival);
    words.front() = own;
    return join(words, " ");
  };
  const std::string inside = built_in || !fs::exists(game)
                                 ? info.name
                                 : shell_quote(fs::relative(game, real_path(folder)));
  std::string readme = text_of(installed_data("starters/README.md"));
  replace_all(readme, "{title}", info.name);
  replace_all(readme, "{source}", starter.source);
  replace_all(readme, "{seats}", seats("."));
  replace_all(readme, "{measure}",
              built_in ? "compare {game} . random   # is it better?"
                       : "replay ../first.jsonl   # step through that match");
  replace_all(readme, "{game}", game_from_folder.empty() ? inside : game_from_folder);
  replace_all(readme, "{name}", real_path(folder).filename().string());
  starter.files["README.md"] = readme + '\n' + text_of(kit / "README.md");
  if (!authors.empty()) {
    starter.files = authors;
    starter.source = authors.contains(source) ? source.string() : authors.begin()->first;
    replace_all(readme, source.string(), starter.source);
    starter.files.try_emplace("README.md", readme);
  }
  for (auto& [name, text] : starter.files) {
    replace_all(text, "{sdk}", install_prefix().string());
  }
  starter.first_match = fmt::format("agon match {} {}", shell_quote(game),
                                    seats(agent_word(type->agent_home(), folder)));
  return starter;
}

Starter referee_starter(const fs::path& folder, const std::string& language) {
  const bool is_header = language == "cpp";
  const std::string example = is_header ? "connect-four-cpp" : "connect-four";
  Starter starter{.files = texts_under(installed_data("examples") / example),
                  .source = is_header ? "rules.hpp" : "referee.py"};
  std::string name = lower_case(real_path(folder).filename().string());
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
  replace_all(starter.files.at("game.toml"), fmt::format("\"{}\"", example),
              fmt::format("\"{}\"", name));
  starter.first_match =
      fmt::format("agon match {} random random", shell_quote(fs::path(".") / folder));
  return starter;
}

}  // namespace agon::judge

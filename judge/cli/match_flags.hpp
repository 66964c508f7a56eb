// The flags of every command that plays matches.
#pragma once

#include "judge/cli/parser.hpp"
#include "judge/game/external/manifest.hpp"
#include "judge/run/event_folder.hpp"
#include "judge/store/trust.hpp"

#include <string>
#include <vector>

namespace agon::judge::cli {

inline constexpr const char* kAgentHelp =
    "A reference agent (greedy), a program, a source file, a folder, an archive or tcp[:PORT]; "
    "each may follow NAME= and end in parameters, as in bot:depth=3,x=1";
inline constexpr const char* kGameHelp =
    "One that `agon games` lists, or a folder with a game.toml";
inline constexpr const char* kTrustHelp =
    "Let an event's folder from elsewhere use its mounts and languages, and run its referee with "
    "your rights";

/// The rows of MatchFlags, which a tournament file may have too.
SettingsTable match_flags_table(MatchSettings& settings);

/// Only the flags for building and running one agent: `keys`, and those of the sandbox.
GivenSettings& hosting_flags(Arguments& command, std::vector<std::string> keys = {});
/// How to run agents, as far as those flags say it. `game` may be null.
Hosting hosting_of(const GivenSettings& given, const GameType* game);

struct MatchFlags {
  Arguments& command;
  std::vector<std::string>& options =
      command.texts("-o,--option", "KEY=VALUE", "A game option; `agon games` lists them");
  GivenSettings& given = command.settings(match_flags_table);
  bool& trust = command.flag("--trust", kTrustHelp, permissions().trusts_folder);
  bool& json = command.json_flag();

  /// For one match. The seed is the typed one, once the game has accepted it, or else random.
  [[nodiscard]] MatchSettings match_settings(const std::string& game) const;
  /// For many matches. The seed is any typed text, or else empty. If `out` holds an event, the
  /// settings that may change and are not given stay as they are there.
  [[nodiscard]] MatchSettings series_settings(const GamePtr& game, const fs::path& out = {}) const;
  /// Stored settings, with what the flags change.
  [[nodiscard]] MatchSettings updated(MatchSettings settings) const;

 private:
  [[nodiscard]] MatchSettings completed(MatchSettings settings, const Assignments& defaults) const;
};

/// Whether --by says "score". Throws InputError unless it says that or "result".
bool is_by_score(const std::string& by);

/// Builds the agents of a `command` that starts them many times. Throws InputError for a tcp agent,
/// a human, or parameters that an agent refuses.
std::vector<Agent> ready_programs(std::string_view command, const std::vector<std::string>& agents,
                                  const MatchSettings& match, const fs::path& out,
                                  bool is_on_slurm);

/// For the commands that find their game in a log or a results folder.
inline OptionalText& game_flag(Arguments& command) {
  return command.text("--game", "DIR",
                      "The folder of an external game, if it has moved or changed");
}

struct GameChangeFlags {
  Arguments& command;
  bool& is_accepted = command.flag(
      "--accept-changed-game",
      "Go on with the external game's files as they are now, and play what the referee failed");
  OptionalText& folder = game_flag(command);

  [[nodiscard]] GameChange change() const { return {is_accepted, folder}; }
};

/// For the commands that run the programs in an event's folder. See store/trust.hpp.
struct TrustFlags {
  explicit TrustFlags(Arguments& command) {
    command.flag("--no-sandbox", "Needed if the event plays without the sandbox",
                 permissions().no_sandbox);
    command.flag("--trust", kTrustHelp, permissions().trusts_folder);
  }
};

/// The arguments of `league init`, `contest init` and `contest update`.
struct LadderFlags {
  Arguments& command;
  const char* reference_help = "";
  const char* folder_help = "A new folder";
  std::string& folder = command.positional("DIR", folder_help);
  std::string& game = command.text<std::string>("--game", "GAME", kGameHelp);
  std::vector<std::string>& references = command.texts("--reference", "AGENT", reference_help);
  int& seats = command.integer("--seats", 1, kMaxSeats,
                               "Of each match, if the game leaves a choice (default 2)", 0);
  MatchFlags match{command};

  /// Throws InputError.
  [[nodiscard]] MatchSettings settings() const;
};

}  // namespace agon::judge::cli

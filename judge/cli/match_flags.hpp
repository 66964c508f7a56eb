// The flags of every command that plays matches.
#pragma once

#include "judge/cli/parser.hpp"
#include "judge/run/event_folder.hpp"

#include <optional>
#include <string>
#include <vector>

namespace agon::judge::cli {

struct MatchFlags {
  /// Also has the values of the command's other tables.
  GivenSettings given;
  std::vector<std::string> options;
  bool json = false;

  void add_to(Parser& parser);
  /// Only the flags for building and running one agent: `keys`, and those of the sandbox.
  void add_hosting_to(Parser& parser, std::vector<std::string> keys = {});

  /// How to run agents, as far as the flags say it. `game` may be null.
  [[nodiscard]] Hosting hosting(const GameType* game) const;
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

/// The rows of the flags that add_to() adds, for a tournament file.
SettingsTable match_flags_table(MatchSettings& settings);

inline constexpr const char* kAgentHelp =
    "A reference agent (greedy), a program, a source file, a folder, an archive or tcp[:PORT]; "
    "each may follow NAME= and end in parameters, as in bot:depth=3,x=1";
inline constexpr const char* kGameHelp =
    "One that `agon games` lists, or a folder with a game.toml";

/// Whether --by says "score". Throws InputError unless it says that or "result".
bool is_by_score(const std::string& by);

/// Builds the agents of a `command` that starts them many times. Throws InputError for a tcp agent,
/// a human, or parameters that an agent refuses.
std::vector<Agent> ready_programs(std::string_view command, const std::vector<std::string>& agents,
                                  const MatchSettings& match, const fs::path& out,
                                  bool is_on_slurm);

/// For the commands that find their game in a log or a results folder.
void add_game_flag(Parser& command, std::optional<std::string>& folder);
void add_game_change_flags(Parser& command, GameChange& change);
/// For the commands that run the programs in an event's folder. See store/trust.hpp.
void add_trust_flags(Parser& command);

/// Throws InputError unless the game takes so many agents.
void require_seats(const GameInfo& game, std::size_t agents);

/// The arguments of `league init`, `contest init` and `contest update`.
struct LadderInitArguments {
  std::string folder;
  std::string game;
  std::vector<std::string> references;
  int seats = 0;
  MatchFlags flags;

  void add_to(Parser& command, const std::string& reference_help,
              const std::string& folder_help = "A new folder");
  /// Throws InputError.
  [[nodiscard]] MatchSettings settings() const;
};

}  // namespace agon::judge::cli

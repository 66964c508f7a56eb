// The flags of every command that plays matches.
#pragma once

#include "judge/cli/parser.hpp"
#include "judge/game/catalog.hpp"
#include "judge/match/spec.hpp"

#include <optional>
#include <string>
#include <vector>

namespace agon::judge::cli {

inline constexpr int kLongestLimitMs = 86'400'000;
inline constexpr int kMostMemoryMb = 16'777'216;
inline constexpr int kMostCores = 1024;

struct MatchFlags {
  std::optional<std::string> seed;
  std::vector<std::string> options;
  std::optional<int> move_ms;
  std::optional<int> bank_ms;
  std::optional<int> start_ms;
  std::optional<int> memory_mb;
  std::optional<int> cores;
  std::optional<int> build_ms;
  std::vector<std::string> agent_limits;
  std::vector<std::string> positions;
  Hosting hosting;
  std::vector<std::string> mounts;
  bool no_sandbox = false;
  bool no_clock = false;
  bool json = false;

  void add_to(Parser& parser);

  /// All but the seed. `defaults` are option values that the flags may override.
  [[nodiscard]] MatchSettings settings(const GamePtr& game, const Assignments& defaults = {}) const;

  /// These flags, with the build settings that they leave open taken from the event in `folder`, if
  /// that has one. So repeating a command without them changes nothing.
  [[nodiscard]] MatchFlags continuing(const fs::path& folder) const;
  /// The typed seed, once the game has accepted it; else a random one.
  [[nodiscard]] std::string match_seed(const MatchSettings& settings) const;

  /// The typed seed for a series of matches, where it may be any text; else empty.
  [[nodiscard]] std::string series_seed() const;
};

inline constexpr const char* kAgentHelp =
    "A reference agent (greedy), a program, a source file, a folder, an "
    "archive or tcp[:PORT]; "
    "each may follow NAME= and end in parameters, as in bot:depth=3,x=1";

inline constexpr const char* kGameHelp =
    "One that `agon games` lists, or a folder with a game.toml";

/// `hosting` with these mounts, and with the paths of --languages and --packages made absolute.
Hosting with_paths(Hosting hosting, const std::vector<std::string>& mounts);

/// Whether --by says "score". Throws InputError unless it says that or "result".
bool is_by_score(const std::string& by);

/// For a `command` that starts its agents many times. Throws InputError for a tcp agent or a human.
void require_programs(std::string_view command, const std::vector<Agent>& agents);

/// For the commands that find their game in a log or a results folder.
void add_game_flag(Parser& command, std::optional<std::string>& folder);

/// For the commands that run the programs in an event's folder. See store/trust.hpp.
void add_trust_flags(Parser& command);

/// --accept-changed-game and --game.
struct MendFlags {
  bool game_may_change = false;
  std::optional<std::string> game;

  void add_to(Parser& command);
  /// Whether to take the present game. Throws InputError for --game alone.
  [[nodiscard]] bool is_given() const;
};

/// Adds -j, the number of matches at once.
void add_jobs_flag(Parser& command, std::optional<int>& jobs);

/// Matches at once: as asked, or else as many as the cores hold.
int jobs_for(const std::optional<int>& asked, const Limits& limits);

/// Throws InputError unless the game takes so many agents.
void require_seats(const GameInfo& game, std::size_t agents);

}  // namespace agon::judge::cli

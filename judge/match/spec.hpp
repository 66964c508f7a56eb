// A match as a plain value, which can be compared, stored and sent to another machine. It names its
// game and agents by their content, and a ProgramStore turns those names into programs.
#pragma once

#include "judge/game/game_type.hpp"
#include "judge/store/agent.hpp"

#include <agon/protocol/log_records.hpp>
#include <agon/protocol/text.hpp>

#include <map>
#include <mutex>

namespace agon::judge {

/// A shorter typed seed is taken to be guessable.
inline constexpr std::size_t kSafeSeedLength = 24;

struct SeatSpec {
  std::string name;
  std::string agent;             ///< Its id in the ProgramStore.
  std::string typed;             ///< How the user wrote the agent, for the log.
  Assignments parameters;        ///< They replace the agent's own parameters of the same names.
  std::optional<Limits> limits;  ///< Its own, if they are not the match's.

  bool operator==(const SeatSpec&) const = default;
};

/// The name of an agent in the `copy`-th of its seats in one match, from 1.
inline std::string name_of_copy(const std::string& name, int copy) {
  return copy > 1 ? cat(name, " (", copy, ")") : name;
}

/// The seats of a match between these of the `agents`. An agent in several seats gets several
/// names.
std::vector<SeatSpec> seats_of(const std::vector<int>& lineup, const auto& agents) {
  std::vector<SeatSpec> seats;
  for (std::map<int, int> copies; const int agent : lineup) {
    seats.push_back(agents.at(agent));
    seats.back().name = name_of_copy(seats.back().name, ++copies[agent]);
  }
  return seats;
}

/// The number in an id such as "g0012"; -1 if it has none.
inline int number_of_match(std::string_view id) {
  return id.starts_with('g') ? parse_number<int>(id.substr(1)).value_or(-1) : -1;
}

struct MatchSpec {
  std::string id;    ///< Unique within its event. Where logs are stored, it names the log.
  std::string game;  ///< Its id in the ProgramStore.
  Json options;
  std::string seed;
  Limits limits;
  std::vector<SeatSpec> seats;
  Json labels = Json::object();  ///< Further fields for the log's header.

  /// Does nothing for an empty map.
  void set_map(const GameMap& map);

  bool operator==(const MatchSpec&) const = default;
};

std::string to_line(const MatchSpec& spec);
/// Throws InputError.
MatchSpec read_match_spec(const Json& json);

/// Throws InputError unless a log with this header was played on the seed, and with the options,
/// the limits and the start position, of `spec`. The options of another version of the game may
/// differ.
void require_played_as(const HeaderRecord& header, const MatchSpec& spec);

/// What all the matches of one command have in common.
struct MatchSettings {
  GamePtr game;
  std::string seed;  ///< Of the single match, or the one from which a series derives its seeds.
  Json options;
  Limits limits;
  Hosting hosting;
  /// If there are any, the matches start from these.
  std::vector<Json> positions;
  /// Whether a series uses every position before it repeats one. In an event that Agon 0.2 began,
  /// each match's seed picks its position.
  bool deals_positions = true;
  /// From read_maps(). A series plays them in turn.
  std::vector<Json> maps;

  [[nodiscard]] bool has_secret_maps() const;
  /// The map of a match; empty if there are none. `draw` is as for position_of().
  [[nodiscard]] GameMap map_of(const std::string& match_seed,
                               std::optional<std::int64_t> draw) const;
  /// Throws if a series with so many seats could not start.
  void try_setup(int seats) const;

  /// Which of the positions a match starts from; nothing if there are none. `draw` counts the seeds
  /// of a series from 0, and is empty for a single match.
  [[nodiscard]] std::optional<std::size_t> position_of(const std::string& match_seed,
                                                       std::optional<std::int64_t> draw) const;
  [[nodiscard]] MatchSpec spec(std::string id, std::string match_seed, std::vector<SeatSpec> seats,
                               std::optional<std::int64_t> draw = {}) const;
};

/// Builds the game and these agents of the event in `folder`. Such an agent has been built before,
/// unless it has a `failure`. So if it cannot be built here, that is a HostError.
std::vector<Agent> rebuild_agents(std::vector<Agent> agents, const MatchSettings& settings,
                                  const fs::path& folder);

/// The prepared games and agents that specs name, by ids that follow from their content. Programs
/// may be added while other threads play matches.
class ProgramStore {
 public:
  /// It starts with the game of `settings`, and runs programs by their hosting.
  explicit ProgramStore(const MatchSettings& settings);

  /// Returns the seat in which the agent plays under its own name.
  SeatSpec add(const Agent& agent);
  std::vector<SeatSpec> add(const std::vector<Agent>& agents);

  [[nodiscard]] const Hosting& hosting() const { return hosting_; }
  /// The most that any agent may use. It decides how many matches fit a machine.
  [[nodiscard]] int most_cores() const { return most_cores_; }
  /// Whether a match runs one program at a time, which may use one core.
  [[nodiscard]] bool needs_one_core() const { return most_cores_ == 1 && game_->is_built_in(); }
  // Both throw HostError for an id that is not here.
  [[nodiscard]] GamePtr game(const std::string& id) const;
  /// Ready to start, with the seat's name and parameters.
  [[nodiscard]] Agent agent(const SeatSpec& seat) const;

 private:
  GamePtr game_;
  Limits limits_;
  int most_cores_;
  Hosting hosting_;
  mutable std::mutex mutex_;
  std::map<std::string, Agent> agents_;
};

}  // namespace agon::judge

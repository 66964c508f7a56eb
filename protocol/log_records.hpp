// The records of a match log; docs/logs.md describes them.
// Writers return a whole line with its newline. Readers throw InputError.
#pragma once

#include <agon/protocol/json.hpp>
#include <agon/protocol/limits.hpp>
#include <agon/protocol/verdict.hpp>

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <vector>

namespace agon {

inline constexpr int kLogFormat = 1;

/// The `turn` of what happens before an agent is ready.
inline constexpr int kStartUpTurn = -1;

struct AgentRecord {
  std::string name;
  std::string spec;  ///< The agent as the user typed it.
  std::string hash;  ///< The hash of its files and parameters. Empty for a remote agent.
  bool sandboxed = false;
  bool clocked = false;
  bool remote = false;
  /// How its time was measured: "cpu counter", "process clocks" or "wall". Empty in older logs.
  std::string timing;
  /// The operating system's limits in its sandbox, by name. One that is left out is unlimited.
  Json system_limits = Json::object();
  std::optional<Limits> limits;  ///< Set only if this agent's limits differ from the match's.
  bool reused = false;           ///< Its process had played an earlier match.
};

/// The labels that apply to the agent, out of "remote", "unsandboxed", "unclocked" and "wall time".
std::vector<std::string> marks_of(const AgentRecord& agent);

struct HeaderRecord {
  std::string game;
  std::string seed;
  Json options = Json::object();
  Limits limits;
  std::vector<AgentRecord> agents;
  std::string started;            ///< UTC, ISO 8601.
  Json context = Json::object();  ///< Further top-level fields, such as a tournament's `round`.

  /// The limits that hold for one seat.
  [[nodiscard]] const Limits& limits_of(int seat) const {
    const std::optional<Limits>& own = agents.at(seat).limits;
    return own ? *own : limits;
  }
};

struct MoveRecord {
  int turn = 0;
  int seat = 0;
  Json action;
  double reward = 0;
  double ms = 0;  ///< The time charged.
  std::string note;
  MoveNumbers numbers;
};

struct OutputRecord {
  int turn = 0;
  int seat = 0;
  std::string text;
  std::size_t dropped = 0;  ///< The number of bytes that were dropped just before `text`.
};

struct ForfeitRecord {
  int turn = 0;
  int seat = 0;
  Verdict verdict = Verdict::crash;
  std::string detail;
};

struct SeatResult {
  std::string agent;
  double score = 0;
  int rank = 1;
  Verdict verdict = Verdict::ok;
  std::string detail;
  double think_ms = 0;
  double max_move_ms = 0;
};

struct ResultRecord {
  std::string game;
  std::string seed;
  int turns = 0;
  std::vector<SeatResult> seats;
};

std::string to_line(const HeaderRecord& record);
std::string to_line(const MoveRecord& record);
std::string to_line(const OutputRecord& record);
std::string to_line(const ForfeitRecord& record);
std::string to_line(const ResultRecord& record);

HeaderRecord read_header(const Json& json);
MoveRecord read_move(const Json& json);
OutputRecord read_output(const Json& json);
ForfeitRecord read_forfeit(const Json& json);
ResultRecord read_result(const Json& json);

}  // namespace agon

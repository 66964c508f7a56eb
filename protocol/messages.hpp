// The lines that pass between the judge and an agent; docs/protocol.md describes them.
// Writers return a whole line with its newline. Readers throw InputError.
#pragma once

#include <agon/protocol/game_map.hpp>
#include <agon/protocol/json.hpp>
#include <agon/protocol/limits.hpp>
#include <agon/protocol/verdict.hpp>

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace agon {

inline constexpr int kProtocolVersion = 1;

struct StartMessage {
  std::string game;
  int seat = 0;
  int seats = 1;
  Json options;
  Limits limits;
  std::uint64_t agent_seed = 0;
  Charging clock = Charging::fair;
  bool keep_alive = false;  ///< The judge offers to keep this process for further matches.
  GameMap map;              ///< Empty unless the match has a map that agents may see.
};

struct PublicMove {
  int seat = 0;
  Json action;
};

struct TurnMessage {
  int turn = 0;
  int time_ms = 0;
  int bank_ms = 0;
  std::vector<PublicMove> history;
  Json observation;
};

struct EndMessage {
  std::vector<double> scores;
  std::vector<Verdict> verdicts;
  bool keep_alive = false;  ///< Another `start` may follow, after the agent reports ready again.
};

struct Reply {
  int turn = 0;
  Json action;
  std::string note;
  MoveNumbers numbers;
};

inline constexpr std::string_view kReadyLine = "{\"ready\":true}\n";
/// The ready line of an agent that agrees to play further matches.
inline constexpr std::string_view kKeepAliveLine = "{\"ready\":true,\"keep_alive\":true}\n";

std::string to_line(const StartMessage& message);
std::string to_line(const TurnMessage& message);
std::string to_line(const EndMessage& message);
std::string to_line(const Reply& reply);
/// The first line that an agent sends over TCP.
std::string token_line(std::string_view token);

StartMessage read_start(const Json& json);
TurnMessage read_turn(Json json);

/// Whether an agent's line is a protocol message. Other lines are ordinary printed output.
bool is_message(std::string_view line);
/// Throws InputError unless the line has "ready":true.
void read_ready(std::string_view line);
/// Whether a message has "keep_alive":true.
bool says_keep_alive(const Json& message);
Reply read_reply(std::string_view line, int expected_turn);
std::string read_token(std::string_view line);

}  // namespace agon

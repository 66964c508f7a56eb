#include <agon/protocol/errors.hpp>
#include <agon/protocol/messages.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>
#include <array>

namespace agon {
namespace {

constexpr std::array<std::string_view, 3> kChargingNames{"wall", "fair", "none"};

/// A newer judge may name an unknown kind of clock. Counting wall time is safe for any of them.
Charging read_charging(const Json& json) {
  const auto* name =
      std::ranges::find(kChargingNames, field_or(json, "clock", string_field, std::string("fair")));
  return name == kChargingNames.end() ? Charging::wall
                                      : static_cast<Charging>(name - kChargingNames.begin());
}

}  // namespace

void to_json(OrderedJson& json, const Limits& limits) {
  json = {{"move_ms", limits.move_ms},
          {"bank_ms", limits.bank_ms},
          {"start_ms", limits.start_ms},
          {"memory_mb", limits.memory_mb},
          {"cores", limits.cores}};
}

std::string limits_json(const Limits& limits) { return json_text(limits); }

MoveNumbers read_numbers(const Json& json) {
  MoveNumbers numbers;
  if (const auto found = json.find("numbers"); found != json.end() && found->is_object()) {
    for (const auto& [name, value] : found->items()) {
      if (value.is_number() && name.size() <= kMaxNumberNameBytes &&
          numbers.size() < kMaxMoveNumbers) {
        numbers[name] = value.get<double>();
      }
    }
  }
  return numbers;
}

std::string numbers_json(const MoveNumbers& numbers) {
  if (numbers.empty()) {
    return "";
  }
  OrderedJson json;
  for (const auto& [name, value] : numbers) {
    json[name] = json_number(value);
  }
  return json_text(json);
}

std::string to_line(const StartMessage& message) {
  OrderedJson json{{"type", "start"},          {"protocol", kProtocolVersion},
                   {"game", message.game},     {"seat", message.seat},
                   {"seats", message.seats},   {"options", message.options},
                   {"limits", message.limits}, {"agent_seed", std::to_string(message.agent_seed)}};
  if (message.clock != Charging::fair) {
    json["clock"] = kChargingNames.at(static_cast<std::size_t>(message.clock));
  }
  if (message.keep_alive) {
    json["keep_alive"] = true;
  }
  if (!message.map.name.empty()) {
    json["map"] = map_json(message.map);
  }
  return json_line(json);
}

GameMap read_map(const Json& object) {
  if (!has_field(object, "map")) {
    return {};
  }
  return {string_field(object["map"], "name"), string_field(object["map"], "text")};
}

Json map_json(const GameMap& map) {
  return map.name.empty() ? Json() : Json{{"name", map.name}, {"text", map.text}};
}

std::string to_line(const TurnMessage& message) {
  std::string history;
  for (const PublicMove& move : message.history) {
    history += history.empty() ? "" : ",";
    history += object_text({{"seat", std::to_string(move.seat)}, {"action", dump(move.action)}});
  }
  return object_text({{"type", R"("turn")"},
                      {"turn", std::to_string(message.turn)},
                      {"time_ms", std::to_string(message.time_ms)},
                      {"bank_ms", std::to_string(message.bank_ms)},
                      {"history", '[' + history + ']'},
                      {"observation", dump(message.observation)}}) +
         '\n';
}

std::string to_line(const EndMessage& message) {
  OrderedJson json{{"type", "end"},
                   {"scores", json_list(message.scores, json_number)},
                   {"verdicts", json_list(message.verdicts, to_string)}};
  if (message.keep_alive) {
    json["keep_alive"] = true;
  }
  return json_line(json);
}

std::string to_line(const Reply& reply) {
  return object_text({{"turn", std::to_string(reply.turn)},
                      {"action", dump(reply.action)},
                      {"note", reply.note.empty() ? "" : dump(head(reply.note, kMaxNoteBytes))},
                      {"numbers", numbers_json(reply.numbers)}}) +
         '\n';
}

std::string token_line(std::string_view token) { return json_line({{"token", token}}); }

StartMessage read_start(const Json& json) {
  if (const int version = int_field(json, "protocol"); version != kProtocolVersion) {
    throw InputError(cat("the judge speaks protocol ", version, " and this agent speaks ",
                         kProtocolVersion, "; rebuild the agent with the judge's SDK"));
  }
  return {.game = string_field(json, "game"),
          .seat = int_field(json, "seat"),
          .seats = int_field(json, "seats"),
          .options = field(json, "options"),
          .limits = read_limits(field(json, "limits")),
          .agent_seed = seed_field(json, "agent_seed"),
          .clock = read_charging(json),
          .keep_alive = says_keep_alive(json),
          .map = read_map(json)};
}

TurnMessage read_turn(Json json) {
  TurnMessage message;
  message.turn = int_field(json, "turn");
  message.time_ms = int_field(json, "time_ms");
  message.bank_ms = int_field(json, "bank_ms");
  for (const Json& move : array_field(json, "history")) {
    message.history.push_back({int_field(move, "seat"), field(move, "action")});
  }
  message.observation = std::move(json["observation"]);
  return message;
}

bool is_message(std::string_view line) { return trim(without_bom(line)).starts_with('{'); }

void read_ready(std::string_view line) {
  const Json json = parse_json(line, kMaxReplyDepth);
  if (const auto ready = json.find("ready"); ready == json.end() || *ready != true) {
    throw InputError("expected {\"ready\":true}");
  }
}

bool says_keep_alive(const Json& message) {
  const auto found = message.find("keep_alive");
  return found != message.end() && *found == true;
}

Reply read_reply(std::string_view line, int expected_turn) {
  const Json json = parse_json(line, kMaxReplyDepth);
  Reply reply{.turn = int_field(json, "turn"), .action = field(json, "action")};
  if (reply.turn != expected_turn) {
    throw InputError(cat("\"turn\" is ", reply.turn, " and should be ", expected_turn));
  }
  if (const auto note = json.find("note"); note != json.end() && !note->is_null()) {
    reply.note = note->is_string() ? note->get<std::string>() : dump(*note);
  }
  reply.numbers = read_numbers(json);
  return reply;
}

std::string read_token(std::string_view line) {
  return string_field(parse_json(line, kMaxReplyDepth), "token");
}

}  // namespace agon

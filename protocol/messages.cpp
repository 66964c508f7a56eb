#include <agon/protocol/errors.hpp>
#include <agon/protocol/messages.hpp>
#include <agon/protocol/text.hpp>

namespace agon {

std::string to_line(const StartMessage& message) {
  return JsonWriter()
      .raw("type", "\"start\"")
      .number("protocol", kProtocolVersion)
      .text("game", message.game)
      .number("seat", message.seat)
      .number("seats", message.seats)
      .value("options", message.options)
      .raw("limits", limits_json(message.limits))
      .text("agent_seed", std::to_string(message.agent_seed))
      .line();
}

std::string to_line(const TurnMessage& message) {
  const auto move = [](const PublicMove& each) {
    return JsonWriter().number("seat", each.seat).value("action", each.action).object();
  };
  return JsonWriter()
      .raw("type", "\"turn\"")
      .number("turn", message.turn)
      .number("time_ms", message.time_ms)
      .number("bank_ms", message.bank_ms)
      .raw("history", json_array(message.history, move))
      .value("observation", message.observation)
      .line();
}

std::string to_line(const EndMessage& message) {
  const auto name = [](Verdict verdict) { return cat('"', to_string(verdict), '"'); };
  return JsonWriter()
      .raw("type", "\"end\"")
      .raw("scores", json_array(message.scores, number_text))
      .raw("verdicts", json_array(message.verdicts, name))
      .line();
}

std::string to_line(const Reply& reply) {
  JsonWriter out;
  out.number("turn", reply.turn).value("action", reply.action);
  if (!reply.note.empty()) {
    out.text("note", head(reply.note, kMaxNoteBytes));
  }
  return out.line();
}

std::string token_line(std::string_view token) { return JsonWriter().text("token", token).line(); }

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
          .agent_seed = seed_field(json, "agent_seed")};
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

Reply read_reply(std::string_view line, int expected_turn) {
  const Json json = parse_json(line, kMaxReplyDepth);
  Reply reply{.turn = int_field(json, "turn"), .action = field(json, "action")};
  if (reply.turn != expected_turn) {
    throw InputError(cat("\"turn\" is ", reply.turn, " and should be ", expected_turn));
  }
  if (const auto note = json.find("note"); note != json.end() && !note->is_null()) {
    reply.note = note->is_string() ? note->get<std::string>() : dump(*note);
  }
  return reply;
}

std::string read_token(std::string_view line) {
  return string_field(parse_json(line, kMaxReplyDepth), "token");
}

}  // namespace agon

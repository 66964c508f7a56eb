#include <agon/protocol/errors.hpp>
#include <agon/protocol/log_records.hpp>
#include <agon/protocol/text.hpp>

namespace agon {
namespace {

double to_microseconds(double ms) { return std::round(ms * 1000) / 1000; }

std::string text_or_empty(const Json& json, const char* key) {
  return json.contains(key) ? string_field(json, key) : "";
}

double number_or_zero(const Json& json, const char* key) {
  return json.contains(key) ? number_field(json, key) : 0;
}

bool flag_or_false(const Json& json, const char* key) {
  return json.contains(key) && bool_field(json, key);
}

JsonWriter event(std::string_view quoted_type, int turn, int seat) {
  JsonWriter out;
  out.raw("type", quoted_type).number("turn", turn).number("seat", seat);
  return out;
}

}  // namespace

std::vector<std::string> marks_of(const AgentRecord& agent) {
  std::vector<std::string> marks;
  if (agent.remote || !agent.sandboxed) {
    marks.emplace_back(agent.remote ? "remote" : "unsandboxed");
  }
  if (!agent.clocked) {
    marks.emplace_back("unclocked");
  }
  return marks;
}

std::string to_line(const HeaderRecord& record) {
  const auto agent = [](const AgentRecord& each) {
    return JsonWriter()
        .text("name", each.name)
        .text("spec", each.spec)
        .text("hash", each.hash)
        .flag("sandboxed", each.sandboxed)
        .flag("clocked", each.clocked)
        .flag("remote", each.remote)
        .object();
  };
  JsonWriter out;
  out.text("type", "header")
      .number("format", kLogFormat)
      .text("game", record.game)
      .text("seed", record.seed)
      .value("options", record.options)
      .raw("limits", limits_json(record.limits))
      .raw("agents", json_array(record.agents, agent))
      .text("started", record.started);
  for (const auto& [key, value] : record.context.items()) {
    out.value(key, value);
  }
  return out.line();
}

std::string to_line(const MoveRecord& record) {
  JsonWriter out = event("\"move\"", record.turn, record.seat);
  out.value("action", record.action).number("reward", record.reward);
  out.number("ms", to_microseconds(record.ms));
  if (!record.note.empty()) {
    out.text("note", record.note);
  }
  return out.line();
}

std::string to_line(const OutputRecord& record) {
  JsonWriter out = event("\"output\"", record.turn, record.seat);
  if (record.dropped > 0) {
    out.number("dropped", static_cast<double>(record.dropped));
  }
  return out.text("text", record.text).line();
}

std::string to_line(const ForfeitRecord& record) {
  return event("\"forfeit\"", record.turn, record.seat)
      .text("verdict", to_string(record.verdict))
      .text("detail", record.detail)
      .line();
}

std::string to_line(const ResultRecord& record) {
  const auto seat = [](const SeatResult& each) {
    return JsonWriter()
        .text("agent", each.agent)
        .number("score", each.score)
        .number("rank", each.rank)
        .text("verdict", to_string(each.verdict))
        .text("detail", each.detail)
        .number("think_ms", to_microseconds(each.think_ms))
        .number("max_move_ms", to_microseconds(each.max_move_ms))
        .object();
  };
  return JsonWriter()
      .text("type", "result")
      .text("game", record.game)
      .text("seed", record.seed)
      .number("turns", record.turns)
      .raw("seats", json_array(record.seats, seat))
      .line();
}

HeaderRecord read_header(const Json& json) {
  if (const int format = int_field(json, "format"); format != kLogFormat) {
    throw InputError(cat("the log has format ", format, " and this Agon reads format ", kLogFormat,
                         "; use a newer Agon"));
  }
  HeaderRecord record{.game = string_field(json, "game"),
                      .seed = string_field(json, "seed"),
                      .options = field(json, "options"),
                      .limits = read_limits(field(json, "limits")),
                      .started = text_or_empty(json, "started"),
                      .context = json};
  for (const Json& agent : array_field(json, "agents")) {
    record.agents.push_back({.name = string_field(agent, "name"),
                             .spec = text_or_empty(agent, "spec"),
                             .hash = text_or_empty(agent, "hash"),
                             .sandboxed = flag_or_false(agent, "sandboxed"),
                             .clocked = flag_or_false(agent, "clocked"),
                             .remote = flag_or_false(agent, "remote")});
  }
  for (const char* key :
       {"type", "format", "game", "seed", "options", "limits", "agents", "started"}) {
    record.context.erase(key);
  }
  return record;
}

MoveRecord read_move(const Json& json) {
  return {.turn = int_field(json, "turn"),
          .seat = int_field(json, "seat"),
          .action = field(json, "action"),
          .reward = number_field(json, "reward"),
          .ms = number_or_zero(json, "ms"),
          .note = text_or_empty(json, "note")};
}

OutputRecord read_output(const Json& json) {
  return {
      .turn = int_field(json, "turn"),
      .seat = int_field(json, "seat"),
      .text = string_field(json, "text"),
      .dropped = static_cast<std::size_t>(std::clamp(number_or_zero(json, "dropped"), 0.0, 1e15))};
}

ForfeitRecord read_forfeit(const Json& json) {
  return {.turn = int_field(json, "turn"),
          .seat = int_field(json, "seat"),
          .verdict = parse_verdict(string_field(json, "verdict")),
          .detail = text_or_empty(json, "detail")};
}

ResultRecord read_result(const Json& json) {
  ResultRecord record{.game = string_field(json, "game"),
                      .seed = string_field(json, "seed"),
                      .turns = int_field(json, "turns")};
  for (const Json& seat : array_field(json, "seats")) {
    record.seats.push_back({.agent = string_field(seat, "agent"),
                            .score = number_field(seat, "score"),
                            .rank = int_field(seat, "rank"),
                            .verdict = parse_verdict(string_field(seat, "verdict")),
                            .detail = text_or_empty(seat, "detail"),
                            .think_ms = number_or_zero(seat, "think_ms"),
                            .max_move_ms = number_or_zero(seat, "max_move_ms")});
  }
  return record;
}

}  // namespace agon

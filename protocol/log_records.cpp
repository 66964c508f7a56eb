#include <agon/protocol/errors.hpp>
#include <agon/protocol/log_records.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

namespace agon {
namespace {

using namespace std::string_literals;

/// Milliseconds, rounded to three decimals.
Json rounded_ms(double ms) { return json_number(std::round(ms * 1000) / 1000); }

}  // namespace

std::vector<std::string> marks_of(const AgentRecord& agent) {
  std::vector<std::string> marks;
  if (agent.remote || !agent.sandboxed) {
    marks.emplace_back(agent.remote ? "remote" : "unsandboxed");
  }
  if (!agent.clocked) {
    marks.emplace_back("unclocked");
  } else if (agent.timing == "wall" && !agent.remote) {
    marks.emplace_back("wall time");
  }
  return marks;
}

std::string to_line(const HeaderRecord& record) {
  const auto agent = [](const AgentRecord& each) {
    OrderedJson json{{"name", each.name},       {"spec", each.spec},
                     {"hash", each.hash},       {"sandboxed", each.sandboxed},
                     {"clocked", each.clocked}, {"remote", each.remote},
                     {"timing", each.timing},   {"system_limits", each.system_limits}};
    if (each.limits) {
      json["limits"] = *each.limits;
    }
    if (each.reused) {
      json["reused"] = true;
    }
    return json;
  };
  OrderedJson json{{"type", "header"},
                   {"format", kLogFormat},
                   {"game", record.game},
                   {"seed", record.seed},
                   {"options", record.options},
                   {"limits", record.limits},
                   {"agents", json_list(record.agents, agent)},
                   {"started", record.started}};
  for (const auto& [key, value] : record.context.items()) {
    json[key] = value;
  }
  return json_line(json);
}

std::string to_line(const MoveRecord& record) {
  return object_text({{"type", R"("move")"},
                      {"turn", std::to_string(record.turn)},
                      {"seat", std::to_string(record.seat)},
                      {"action", dump(record.action)},
                      {"reward", dump(json_number(record.reward))},
                      {"ms", dump(rounded_ms(record.ms))},
                      {"note", record.note.empty() ? "" : dump(record.note)},
                      {"numbers", numbers_json(record.numbers)}}) +
         '\n';
}

std::string to_line(const OutputRecord& record) {
  OrderedJson json{{"type", "output"}, {"turn", record.turn}, {"seat", record.seat}};
  if (record.dropped > 0) {
    json["dropped"] = record.dropped;
  }
  json["text"] = record.text;
  return json_line(json);
}

std::string to_line(const ForfeitRecord& record) {
  return json_line({{"type", "forfeit"},
                    {"turn", record.turn},
                    {"seat", record.seat},
                    {"verdict", to_string(record.verdict)},
                    {"detail", record.detail}});
}

std::string to_line(const ResultRecord& record) {
  const auto seat = [](const SeatResult& each) {
    return OrderedJson{{"agent", each.agent},
                       {"score", json_number(each.score)},
                       {"rank", each.rank},
                       {"verdict", to_string(each.verdict)},
                       {"detail", each.detail},
                       {"think_ms", rounded_ms(each.think_ms)},
                       {"max_move_ms", rounded_ms(each.max_move_ms)}};
  };
  return json_line({{"type", "result"},
                    {"game", record.game},
                    {"seed", record.seed},
                    {"turns", record.turns},
                    {"seats", json_list(record.seats, seat)}});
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
                      .started = field_or(json, "started", string_field, ""s),
                      .context = json};
  for (const Json& agent : array_field(json, "agents")) {
    record.agents.push_back({.name = string_field(agent, "name"),
                             .spec = field_or(agent, "spec", string_field, ""s),
                             .hash = field_or(agent, "hash", string_field, ""s),
                             .sandboxed = field_or(agent, "sandboxed", bool_field, false),
                             .clocked = field_or(agent, "clocked", bool_field, false),
                             .remote = field_or(agent, "remote", bool_field, false),
                             .timing = field_or(agent, "timing", string_field, ""s),
                             .reused = field_or(agent, "reused", bool_field, false)});
    if (has_field(agent, "limits")) {
      record.agents.back().limits = read_limits(agent["limits"]);
    }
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
          .ms = field_or(json, "ms", number_field, 0.0),
          .note = field_or(json, "note", string_field, ""s),
          .numbers = read_numbers(json)};
}

OutputRecord read_output(const Json& json) {
  return {.turn = int_field(json, "turn"),
          .seat = int_field(json, "seat"),
          .text = string_field(json, "text"),
          .dropped = static_cast<std::size_t>(
              std::clamp(field_or(json, "dropped", number_field, 0.0), 0.0, 1e15))};
}

ForfeitRecord read_forfeit(const Json& json) {
  return {.turn = int_field(json, "turn"),
          .seat = int_field(json, "seat"),
          .verdict = parse_verdict(string_field(json, "verdict")),
          .detail = field_or(json, "detail", string_field, ""s)};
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
                            .detail = field_or(seat, "detail", string_field, ""s),
                            .think_ms = field_or(seat, "think_ms", number_field, 0.0),
                            .max_move_ms = field_or(seat, "max_move_ms", number_field, 0.0)});
  }
  return record;
}

}  // namespace agon

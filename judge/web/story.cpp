#include "judge/match/match.hpp"
#include "judge/web/story.hpp"

#include <agon/protocol/text.hpp>

#include <span>

namespace agon::web {
namespace {

constexpr std::size_t kMaxStoryBytes = std::size_t{200} << 20U;

/// A play of which another seat may learn only that it happened.
std::string veiled_json(const Play& play) {
  JsonWriter out;
  out.number("turn", turn_of(play)).number("seat", seat_of(play));
  const auto* forfeit = std::get_if<ForfeitRecord>(&play);
  return (forfeit != nullptr ? out.text("verdict", to_string(forfeit->verdict))
                             : out.text("text", "moves in secret"))
      .object();
}

std::string public_detail(const ForfeitRecord& forfeit) {
  return forfeit.verdict == Verdict::build
             ? "It could not be built."
             : forfeit.detail.substr(0, forfeit.detail.find(kLastOutputHeading));
}

}  // namespace

JsonWriter Story::of_log(Replay& replay, const Telling& telling, std::size_t from) {
  Story story(replay.header(), telling);
  if (telling.output) {
    replay.on_output = [&](const OutputRecord& output) { story.outputs_.push_back(output); };
  }
  for (; !replay.next_round().empty(); replay.advance()) {
    story.steps_.size() < from ? void(story.steps_.emplace_back())
                               : story.add(replay.next_round(), replay.referee());
  }
  replay.on_output = nullptr;
  story.result_ = replay.logged_result();
  return story.json(replay.referee(), from);
}

JsonWriter Story::of_exchanges(const fs::path& log, const Telling& telling, std::size_t from) {
  LogReader reader(log);
  Story story(reader.header(), telling);
  std::vector<double> scores(story.header_.agents.size());
  std::vector<std::string> sent;
  const auto position = [&] {
    JsonWriter out;
    out.raw("scores", json_array(scores, number_text));
    return out.raw("scene",
                   JsonWriter().text("text", join(std::exchange(sent, {}), "\n")).object());
  };
  reader.on_exchange = [&](const ExchangeRecord& record) {
    if (record.to >= 0) {
      sent.push_back(cat("To ", story.header_.agents[record.to].name, ": ", trim(record.bytes)));
    } else if (record.from >= 0) {
      JsonWriter play;
      play.number("turn", static_cast<double>(story.steps_.size())).number("seat", record.from);
      play.text("text", "sends " + excerpt(record.bytes, kMaxNoteBytes)).number("ms", record.ms);
      story.add_step(position().raw("plays", '[' + play.object() + ']'));
    }
  };
  while (auto record = reader.next()) {
    if (auto* output = std::get_if<OutputRecord>(&*record); output != nullptr && telling.output) {
      story.outputs_.push_back(std::move(*output));
    } else if (auto* forfeit = std::get_if<ForfeitRecord>(&*record)) {
      story.add_step(position().raw("plays", '[' + story.forfeit_json(*forfeit) + ']'));
    } else if (auto* result = std::get_if<ResultRecord>(&*record)) {
      story.result_ = *result;
    }
  }
  for (std::size_t seat = 0;
       story.result_ && seat < story.result_->seats.size() && seat < scores.size(); ++seat) {
    scores[seat] = story.result_->seats[seat].score;
  }
  return story.json(position(), from).flag("relayed", true);
}

void Story::add_step(const JsonWriter& step) {
  bytes_ += steps_.emplace_back(step.object()).size();
  if (!telling_.viewer && bytes_ > kMaxStoryBytes) {
    throw InputError(cat("this match is too long for a page, which may hold ",
                         kMaxStoryBytes >> 20U, " MiB. Watch it in the terminal"));
  }
}

std::string Story::forfeit_json(const ForfeitRecord& forfeit) const {
  return JsonWriter()
      .number("turn", forfeit.turn)
      .number("seat", forfeit.seat)
      .text("verdict", to_string(forfeit.verdict))
      .text("detail", telling_.output ? forfeit.detail : public_detail(forfeit))
      .object();
}

JsonWriter Story::position(Referee& referee, const Json* next) const {
  JsonWriter out;
  out.raw("scores", json_array(referee.outcome().scores, number_text))
      .raw("scene",
           telling_.viewer ? referee.scene_for(*telling_.viewer, next) : referee.scene(next));
  return out;
}

std::string Story::play_json(const Play& play, Referee& referee) const {
  if (const auto* forfeit = std::get_if<ForfeitRecord>(&play)) {
    return forfeit_json(*forfeit);
  }
  JsonWriter out;
  out.number("turn", turn_of(play)).number("seat", seat_of(play));
  const auto& move = std::get<MoveRecord>(play);
  out.text("text", referee.describe_move(move.seat, move.action)).number("ms", move.ms);
  if (telling_.notes && !move.note.empty()) {
    out.text("note", move.note);
  }
  return out.object();
}

void Story::add(const std::vector<Play>& round, Referee& referee, Scorecard* card) {
  const auto* move = round.size() == 1 ? std::get_if<MoveRecord>(round.data()) : nullptr;
  // Whether another seat's move is public is known only once it is played.
  const bool may_be_secret = move != nullptr && telling_.viewer && move->seat != telling_.viewer;
  std::optional<JsonWriter> veiled;
  if (may_be_secret) {
    veiled = position(referee, nullptr);
  }
  JsonWriter out = position(referee, move != nullptr ? &move->action : nullptr);
  std::vector<std::string> plays;
  std::ranges::transform(round, std::back_inserter(plays),
                         [&](const Play& play) { return play_json(play, referee); });
  if (const auto best = telling_.review && move != nullptr ? referee.best_now() : std::nullopt) {
    out.raw("best", JsonWriter()
                        .text("text", referee.describe(best->action))
                        .number("reward", best->reward)
                        .object());
  }
  const std::vector<Effect> effects =
      card != nullptr ? card->advance(referee, round) : std::vector<Effect>{};
  for (std::size_t i = 0; i < effects.size(); ++i) {
    if (telling_.viewer && !effects[i].is_public && seat_of(round[i]) != telling_.viewer) {
      plays[i] = veiled_json(round[i]);
      out = veiled.value_or(out);
    }
  }
  out.raw("plays", json_array(plays, std::identity()));
  add_step(out);
}

JsonWriter Story::json(Referee& referee, std::size_t from) const {
  return json(position(referee, nullptr), from);
}

JsonWriter Story::json(JsonWriter last, std::size_t from) const {
  if (result_) {
    require_range("the number of seats in the result", std::ssize(result_->seats),
                  std::ssize(header_.agents), std::ssize(header_.agents));
  }
  from = std::min(from, steps_.size());
  std::string steps = "[";
  for (const std::string& step : std::span(steps_).subspan(from)) {
    steps.append(step).append(",\n");
  }
  steps += last.raw("plays", "[]").object() + ']';
  const auto agent = [](const AgentRecord& each) {
    return JsonWriter().text("name", each.name).value("marks", marks_of(each)).object();
  };
  const auto output = [](const OutputRecord& each) {
    return JsonWriter()
        .number("turn", each.turn)
        .number("seat", each.seat)
        .text("text", each.text)
        .number("dropped", static_cast<double>(each.dropped))
        .object();
  };
  const auto seat = [](const SeatResult& each) {
    return JsonWriter().number("rank", each.rank).text("verdict", to_string(each.verdict)).object();
  };
  JsonWriter out;
  out.text("game", header_.game)
      .value("options", header_.options)
      .raw("agents", json_array(header_.agents, agent));
  if (header_.context.contains("external")) {
    out.flag("external", true);
  }
  if (telling_.seed || result_) {
    out.text("seed", header_.seed);
  }
  out.raw("result", result_ ? json_array(result_->seats, seat) : "null")
      .raw("outputs", json_array(outputs_, output));
  out.number("from", static_cast<double>(from)).raw("steps", steps);
  return out;
}

void require_review(const GameType& game, const Json& options) {
  if (game.external() != nullptr || !game.start(options, "0", game.info().min_seats)->best_now()) {
    throw InputError(cat(game.info().name, " has no review; leave out --review"));
  }
}

}  // namespace agon::web

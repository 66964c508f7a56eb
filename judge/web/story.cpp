#include "judge/match/match.hpp"
#include "judge/web/story.hpp"

#include <agon/protocol/text.hpp>

#include <span>

namespace agon::web {
namespace {

constexpr std::size_t kMaxStoryBytes = std::size_t{200} << 20U;

JsonWriter position(Referee& referee, const Json* next) {
  JsonWriter out;
  out.raw("scores", json_array(referee.outcome().scores, number_text))
      .raw("scene", referee.scene(next));
  return out;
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
    if (story.bytes_ > kMaxStoryBytes) {
      throw InputError(cat("this match is too long for a page, which may hold ",
                           kMaxStoryBytes >> 20U, " MiB. Watch it in the terminal"));
    }
  }
  replay.on_output = nullptr;
  story.result_ = replay.logged_result();
  if (story.result_) {
    require_range("the number of seats in the result", std::ssize(story.result_->seats),
                  std::ssize(story.header_.agents), std::ssize(story.header_.agents));
  }
  return story.json(replay.referee(), from);
}

std::string Story::play_json(const Play& play, Referee& referee) const {
  JsonWriter out;
  out.number("turn", turn_of(play)).number("seat", seat_of(play));
  if (const auto* forfeit = std::get_if<ForfeitRecord>(&play)) {
    return out.text("verdict", to_string(forfeit->verdict))
        .text("detail", telling_.output ? forfeit->detail : public_detail(*forfeit))
        .object();
  }
  const auto& move = std::get<MoveRecord>(play);
  out.text("text", referee.describe(move.action)).number("ms", move.ms);
  if (telling_.notes && !move.note.empty()) {
    out.text("note", move.note);
  }
  return out.object();
}

void Story::add(const std::vector<Play>& round, Referee& referee) {
  const auto* move = round.size() == 1 ? std::get_if<MoveRecord>(round.data()) : nullptr;
  JsonWriter out = position(referee, move != nullptr ? &move->action : nullptr);
  out.raw("plays", json_array(round, [&](const Play& play) { return play_json(play, referee); }));
  if (const auto best = telling_.review && move != nullptr ? referee.best_now() : std::nullopt) {
    out.raw("best", JsonWriter()
                        .text("text", referee.describe(best->action))
                        .number("reward", best->reward)
                        .object());
  }
  bytes_ += steps_.emplace_back(out.object()).size();
}

JsonWriter Story::json(Referee& referee, std::size_t from) const {
  from = std::min(from, steps_.size());
  std::string steps = "[";
  for (const std::string& step : std::span(steps_).subspan(from)) {
    steps.append(step).append(",\n");
  }
  steps += position(referee, nullptr).raw("plays", "[]").object() + ']';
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
  if (telling_.seed || result_) {
    out.text("seed", header_.seed);
  }
  out.raw("result", result_ ? json_array(result_->seats, seat) : "null")
      .raw("outputs", json_array(outputs_, output));
  out.number("from", static_cast<double>(from)).raw("steps", steps);
  return out;
}

void require_review(const GameType& game, const Json& options) {
  if (!game.start(options, "0", game.info().min_seats)->best_now()) {
    throw InputError(cat(game.info().name, " has no review; leave out --review"));
  }
}

}  // namespace agon::web

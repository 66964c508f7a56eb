#include "judge/game/driver.hpp"
#include "judge/view/web/page.hpp"
#include "judge/view/web/timeline.hpp"

namespace agon::judge::web {
namespace {

constexpr std::size_t kMaxTimelineBytes = std::size_t{200} << 20U;

/// A forfeit's detail without what the agent or its build printed.
std::string public_detail(const ForfeitRecord& forfeit) {
  return forfeit.verdict == Verdict::build
             ? "It could not be built."
             : forfeit.detail.substr(0, forfeit.detail.find(kLastOutputHeading));
}

}  // namespace

std::string Timeline::of_log(const GameType& game, const fs::path& log,
                             const TimelineOptions& shown, std::size_t from) {
  const auto playback = game.open_log(log);
  Timeline timeline(playback->header(), shown);
  if (shown.output) {
    playback->on_output = [&](const OutputRecord& output) { timeline.outputs_.push_back(output); };
  }
  for (; !playback->next_round().empty(); playback->advance(nullptr)) {
    if (timeline.steps_.size() < from) {
      timeline.steps_.emplace_back();
    } else {
      timeline.add(playback->next_round(), playback->scores(), playback->presenter());
    }
  }
  timeline.result_ = playback->logged_result();
  return timeline.json(
      playback->scores(), playback->presenter(), from,
      playback->shows_positions() ? OrderedJson::object() : OrderedJson{{"relayed", true}});
}

OrderedJson Timeline::play_json(const Play& play, Presenter& presenter) const {
  OrderedJson json{{"turn", turn_of(play)}, {"seat", seat_of(play)}};
  if (const auto* forfeit = std::get_if<ForfeitRecord>(&play)) {
    json["verdict"] = to_string(forfeit->verdict);
    json["detail"] = shown_.output ? forfeit->detail : public_detail(*forfeit);
    return json;
  }
  const auto& move = std::get<MoveRecord>(play);
  json["text"] = presenter.describe(move.seat, move.action);
  json["ms"] = json_number(move.ms);
  if (shown_.notes && !move.note.empty()) {
    json["note"] = move.note;
  }
  return json;
}

void Timeline::add(const std::vector<Play>& round, const std::vector<double>& scores,
                   Presenter& presenter, const std::function<std::vector<Effect>()>& play) {
  const auto* move = round.size() == 1 ? std::get_if<MoveRecord>(round.data()) : nullptr;
  // Whether another seat's move is public is known only once it is played, so both scenes are made.
  const bool may_be_secret = move != nullptr && shown_.viewer && move->seat != shown_.viewer;
  const OrderedJson scene_without_move =
      may_be_secret ? presenter.scene(nullptr, shown_.viewer) : OrderedJson();
  OrderedJson step{
      {"scores", json_list(scores, json_number)},
      {"scene", presenter.scene(move != nullptr ? &move->action : nullptr, shown_.viewer)}};
  if (const auto best = shown_.review && move != nullptr ? presenter.best_now() : std::nullopt) {
    step["best"] = {{"text", presenter.describe(move->seat, best->action)},
                    {"reward", json_number(best->reward)}};
  }
  step["plays"] = json_list(round, [&](const Play& each) { return play_json(each, presenter); });
  const std::vector<Effect> effects = play ? play() : std::vector<Effect>{};
  for (std::size_t i = 0; i < effects.size(); ++i) {
    if (OrderedJson& hidden = step["plays"][i];
        !effects[i].is_public && seat_of(round[i]) != shown_.viewer) {
      for (const char* key : {"detail", "ms", "note"}) {
        hidden.erase(key);
      }
      if (hidden.contains("text")) {
        hidden["text"] = "moves in secret";
      }
      step["scene"] = may_be_secret ? scene_without_move : step["scene"];
    }
  }
  bytes_ += steps_.emplace_back(json_text(step)).size();
  if (!shown_.viewer && bytes_ > kMaxTimelineBytes) {
    throw InputError(fmt::format(
        "this match is too long for a page, which may hold {} MiB. Watch it in the terminal",
        kMaxTimelineBytes >> 20U));
  }
}

std::string Timeline::json(const std::vector<double>& scores, Presenter& presenter,
                           std::size_t from, const OrderedJson& further) const {
  if (result_) {
    require_range("the number of seats in the result", std::ssize(result_->seats),
                  std::ssize(header_.agents), std::ssize(header_.agents));
  }
  const auto agent = [](const AgentRecord& each) {
    return OrderedJson{{"name", each.name}, {"marks", marks_of(each)}};
  };
  const auto output = [](const OutputRecord& each) {
    return OrderedJson{
        {"turn", each.turn}, {"seat", each.seat}, {"text", each.text}, {"dropped", each.dropped}};
  };
  const auto seat = [](const SeatResult& each) {
    return OrderedJson{{"rank", each.rank}, {"verdict", to_string(each.verdict)}};
  };
  OrderedJson json{{"game", header_.game},
                   {"options", header_.options},
                   {"agents", json_list(header_.agents, agent)}};
  if (header_.context.contains("external")) {
    json["external"] = true;
  }
  if (shown_.seed || result_) {
    json["seed"] = header_.seed;
  }
  json["result"] = result_ ? json_list(result_->seats, seat) : OrderedJson();
  json["outputs"] = json_list(outputs_, output);
  json["from"] = from = std::min(from, steps_.size());

  std::string steps = "[";
  for (const std::string& step : std::span(steps_).subspan(from)) {
    steps.append(step).append(",\n");
  }
  steps += json_text({{"scores", json_list(scores, json_number)},
                      {"scene", presenter.scene(nullptr, shown_.viewer)},
                      {"plays", OrderedJson::array()}}) +
           ']';

  return with_json_text(json, "steps", steps, further);
}

void require_review(const GameType& game) {
  if (!game.has_review()) {
    throw InputError(game.info().name + " has no review; leave out --review");
  }
}

}  // namespace agon::judge::web

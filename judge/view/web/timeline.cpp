#include "judge/game/driver.hpp"
#include "judge/platform/gzip.hpp"
#include "judge/view/web/page.hpp"
#include "judge/view/web/timeline.hpp"

#include <sodium.h>

namespace agon::judge::web {
namespace {

/// Nobody can click in a replay, and a grid's clicks are most of its bytes.
OrderedJson without_clicks(OrderedJson scene) {
  static const OrderedJson::json_pointer grid("/frame/grid");
  if (scene.contains(grid) && scene[grid].is_object()) {
    scene[grid].erase("clicks");
  }
  return scene;
}

constexpr std::size_t kMaxTimelineBytes = std::size_t{200} << 20U;

/// `text` in gzip format, as a JSON string in base64.
std::string packed_string(std::string_view text) {
  const std::string bytes = gzip(text);
  std::string digits(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(digits.data(), digits.size(),
                    reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  digits.back() = '"';  // It was the C string's final zero.
  return '"' + digits;
}

/// Plays the next round of a log, and gives an effect for each of its plays.
std::vector<Effect> play_logged_round(Playback& playback, const std::vector<Play>& round) {
  std::vector<Effect> effects(round.size());
  playback.advance([&](const MoveRecord& move, const Effect& effect) {
    effects.at(move.turn - turn_of(round.front())) = effect;
  });
  return effects;
}

}  // namespace

Timeline::Timeline(const GameInfo& game, HeaderRecord header, TimelineOptions shown)
    : game_(&game), header_(shown.audience.view_of(std::move(header))), shown_(std::move(shown)) {}

std::string Timeline::of_log(const GameType& game, const fs::path& log,
                             const TimelineOptions& shown, std::size_t from) {
  const auto playback = game.open_log(log);
  Timeline timeline(game.info(), playback->header(), shown);
  playback->on_output = [&](const OutputRecord& output) {
    if (shown.audience.sees_agent(timeline.header_, output.seat)) {
      timeline.outputs_.push_back(output);
    }
  };
  for (auto round = playback->next_round(); !round.empty(); round = playback->next_round()) {
    if (timeline.steps_.size() < from) {
      timeline.steps_.emplace_back();
      playback->advance(nullptr);
    } else {
      timeline.add(round, playback->scores(), playback->presenter(),
                   [&] { return play_logged_round(*playback, round); });
    }
  }
  timeline.result_ = playback->logged_result();
  OrderedJson further =
      playback->shows_positions() ? OrderedJson::object() : OrderedJson{{"relayed", true}};
  if (const std::string variant = game.variant(timeline.header_.options); !variant.empty()) {
    further["variant"] = variant;
  }
  if (shown.is_void) {
    further["void"] = true;
  }
  if (const Json data = timeline.result_ ? playback->presenter().viewer_data() : Json();
      !data.is_null()) {
    further["packed_viewer_data"] = parse_json(packed_string(dump(data)));
  }
  return timeline.json(playback->scores(), playback->presenter(), from, further);
}

OrderedJson Timeline::position_json(const std::vector<double>& scores, Presenter& presenter,
                                    const Json* next) const {
  OrderedJson step{
      {"scores", json_list(scores, json_number)},
      {"scene", shown_.packed && next != nullptr ? presenter.brief_scene(*next, steps_.empty())
                                                 : presenter.scene(next, shown_.viewer)}};
  if (!shown_.viewer) {
    step["scene"] = without_clicks(std::move(step["scene"]));
  }
  if (game_->secret_seed && !shown_.viewer && scores.size() > 1) {
    for (int seat = 0; seat < std::ssize(scores); ++seat) {
      step["views"].push_back(without_clicks(presenter.scene(nullptr, seat)));
    }
  }
  return step;
}

OrderedJson Timeline::play_json(const Play& play, Presenter& presenter) const {
  OrderedJson json{{"turn", turn_of(play)}, {"seat", seat_of(play)}};
  const bool is_own = shown_.audience.sees_agent(header_, seat_of(play));
  if (const auto* forfeit = std::get_if<ForfeitRecord>(&play)) {
    json["verdict"] = to_string(forfeit->verdict);
    json["detail"] = is_own ? forfeit->detail : "";
    return json;
  }
  const auto& move = std::get<MoveRecord>(play);
  json["text"] = presenter.describe(move.seat, move.action);
  json["ms"] = json_number(move.ms);
  if (is_own && !move.note.empty()) {
    json["note"] = move.note;
  }
  if (is_own && !move.numbers.empty()) {
    json["numbers"] = move.numbers;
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
  OrderedJson step = position_json(scores, presenter, move != nullptr ? &move->action : nullptr);
  if (const auto best = shown_.review && move != nullptr ? presenter.best_now() : std::nullopt) {
    step["best"] = {{"text", presenter.describe(move->seat, best->action)},
                    {"reward", json_number(best->reward)},
                    {"action", best->action}};
  }
  for (const Play& each : round) {
    // Of the seats that move together, the step shows the one that lost most.
    const auto opinion = shown_.opinions.find(turn_of(each));
    if (opinion != shown_.opinions.end() &&
        (!step.contains("best") || opinion->second["missed"] > step["best"]["missed"])) {
      step["best"] = opinion->second;
    }
  }
  step["plays"] = json_list(round, [&](const Play& each) { return play_json(each, presenter); });
  const std::vector<Effect> effects = play();
  for (std::size_t i = 0; i < effects.size(); ++i) {
    if (effects[i].is_public) {
      continue;
    }
    OrderedJson& secret = step["plays"][i];
    secret["secret"] = true;
    if (shown_.viewer && seat_of(round[i]) != shown_.viewer) {
      for (const char* key : {"detail", "ms", "note", "numbers"}) {
        secret.erase(key);
      }
      if (secret.contains("text")) {
        secret["text"] = "moves in secret";
      }
      step["scene"] = may_be_secret ? scene_without_move : step["scene"];
    }
  }
  bytes_ += steps_.emplace_back(json_text(step)).size();
  if (!shown_.viewer && bytes_ > kMaxTimelineBytes) {
    throw TooLongForPage(fmt::format(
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
  json["higher_is_better"] = game_->higher_is_better;
  json["secrets"] = game_->secret_seed;
  json["live"] = shown_.live && !result_;
  json["result"] = result_ ? json_list(result_->seats, seat) : OrderedJson();
  json["outputs"] = json_list(outputs_, output);
  json["from"] = from = std::min(from, steps_.size());

  std::string steps = "[";
  for (const std::string& step : std::span(steps_).subspan(from)) {
    steps.append(step).append(",\n");
  }
  OrderedJson present = position_json(scores, presenter, nullptr);
  present["plays"] = OrderedJson::array();
  steps += json_text(present) + ']';

  return shown_.packed ? with_json_text(json, "packed_steps", packed_string(steps), further)
                       : with_json_text(json, "steps", steps, further);
}

std::string replay_page(const GameType& game, const fs::path& log, const TimelineOptions& shown) {
  const std::string timeline = Timeline::of_log(game, log, shown);
  return Page{.kind = "replay", .data = timeline, .renderer = renderer_of(game)}.html();
}

void require_review(const GameType& game) {
  if (!game.has_review()) {
    throw InputError(game.info().name + " has no review; leave out --review");
  }
}

}  // namespace agon::judge::web

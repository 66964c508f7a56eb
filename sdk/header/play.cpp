#include <agon/header/play.hpp>
#include <agon/protocol/text.hpp>

#include <nlohmann/json.hpp>

namespace agon {
namespace {

GameInfo info_of(const Json& described) {
  return {.name = string_field(described, "name"),
          .higher_is_better = bool_field(described, "higher_is_better"),
          .move_ms = int_field(described, "move_ms"),
          .hidden_options = strings_field(described, "hidden_options"),
          .shows_map = bool_field(described, "show_map")};
}

Json context_of(const Json& described, const Json& setup) {
  Json context{{"in_process", true}, {"external", field(described, "external")}};
  if (has_field(setup, "map")) {
    context["map"] = setup["map"];
  }
  return context;
}

}  // namespace

HeaderMatch::HeaderMatch(const Json& described, const Json& setup)
    : MatchBase(info_of(described), field(setup, "options"), context_of(described, setup)) {}

PlayResult HeaderMatch::play(CheckedEnv& env, const std::vector<Player*>& players) const {
  const int seats = env->seats();
  Json told = options_json();
  for (const std::string& name : info().hidden_options) {
    told.erase(name);
  }
  std::vector<Seating> seatings;
  for (int seat = 0; seat < seats; ++seat) {
    seatings.push_back({seat, seats, limits, Rng(seed, seat + 1)(), info().name, Charging::wall,
                        info().shows_map ? read_map(context()) : GameMap()});
    players.at(seat)->start(seatings.back(), told);
  }
  struct Played {
    Turn turn;
    Json action;
    double score_before = 0;
    Deadline::Clock::duration used{};
  };
  detail::PlayLog match_log(*this, seats);
  PlayResult result;
  while (!env.done()) {
    // A move's reward is known only when its whole round is played.
    std::vector<Played> round(env->movers().size());
    for (Played& move : round) {
      const int seat = env->to_move();
      move.turn =
          Turn::begin(seatings.at(seat), result.turns++, limits.move_ms, 0, Deadline::Clock::now());
      move.score_before = env.score(seat);
      players[seat]->move(env.observation(seat), move.turn, move.action);
      move.used = Deadline::Clock::now() - move.turn.received;
      const AnyValue action = env.game().read_action(move.action);
      if (!env->legal(seat, action.get())) {
        throw InputError(cat("seat ", seat, " played ", excerpt(dump(move.action)), " on turn ",
                             move.turn.number, ", which the rules do not allow"));
      }
      env.step(action.get());
      move.action = env.game().action_json(action.get());
    }
    for (Played& move : round) {
      move.turn.received = Deadline::Clock::now() - move.used;
      match_log.add_move(
          move.turn, [&](Json& json) { json = move.action; },
          env.score(move.turn.seat) - move.score_before);
    }
  }
  for (int seat = 0; seat < seats; ++seat) {
    result.scores.push_back(env.score(seat));
  }
  detail::rank_seats(result, info().higher_is_better, std::nullopt);
  match_log.finish(result);
  return result;
}

}  // namespace agon

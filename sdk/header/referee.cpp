#include <agon/header/referee.hpp>
#include <agon/protocol/text.hpp>

namespace agon {

std::uint64_t seed_number(std::string_view seed) {
  std::uint64_t hash = 0;
  for (const char letter : seed) {
    hash = mix64(hash + static_cast<unsigned char>(letter) + 1);
  }
  return parse_number<std::uint64_t>(seed).value_or(hash);
}

Json HeaderReferee::answer(const Json& question) {
  const std::string& type = string_field(question, "type");
  if (type == "start") {
    return start(question);
  }
  if (!env_) {
    throw InputError("the match has not started");
  }
  if (type == "check") {
    return check(int_field(question, "seat"), field(question, "action"));
  }
  if (type == "play") {
    return play(array_field(question, "moves"));
  }
  if (type == "observe") {
    return {{"observation", observation(int_field(question, "seat"))}};
  }
  return type == "show" ? show(field_or(question, "seat", int_field, kNobody)) : Json::object();
}

Json HeaderReferee::start(const Json& question) {
  Json setup = question;
  setup["complete"] = true;
  const std::uint64_t seed = seed_number(string_field(question, "seed"));
  try {
    env_ = game_->make(setup, seed);
    if (has_field(question, "position")) {
      rng_ = Rng(seed, 1);
      go_to(question["position"]);
    }
  } catch (const InputError& refusal) {
    return {{"protocol", 1}, {"error", refusal.what()}};
  }
  // Agents see actions that are drawn from this, so it must tell nothing of the seed.
  rng_ = Rng();
  Json first = state();
  first["protocol"] = 1;
  return first;
}

/// Fields that the position lacks are those of the usual start.
void HeaderReferee::go_to(const Json& position) {
  Json seen = game_->observation_json(*env_, std::max(0, env_->to_move()));
  seen.update(position);
  game_->restore(*env_, seen, 0, rng_());
  if (env_->movers().empty()) {
    throw InputError("the game is over in this position. Choose an earlier one");
  }
}

Json HeaderReferee::check(int seat, const Json& action) {
  std::optional<AnyValue> value;
  try {
    value = game_->read_action(action);
  } catch (const InputError& error) {
    return {{"ok", false}, {"reason", error.what()}};
  }
  try {
    std::string words;
    const bool is_legal = env_->legal(seat, value->get());
    if (is_legal) {
      env_->describe(seat, value->get(), words);
    }
    env_->require_ok();
    return is_legal
               ? Json{{"ok", true}, {"action", game_->action_json(value->get())}, {"text", words}}
               : Json{{"ok", false}, {"reason", "the rules do not allow it in this position"}};
  } catch (const InputError& error) {
    return {{"ok", false}, {"error", error.what()}};
  }
}

Json HeaderReferee::play(const Json& moves) {
  std::array<std::optional<AnyValue>, kMaxSeats> actions;
  std::vector<int> leaving;
  for (const Json& move : moves) {
    const int seat = int_field(move, "seat");
    if (move.contains("forfeit")) {
      forfeited_.add(leaving.emplace_back(seat));
    } else {
      actions.at(seat) = game_->read_action(field(move, "action"));
    }
  }
  is_over_ = !forfeited_.empty() && env_->seats() - forfeited_.size() < 2;
  // The rules hear of a forfeit after the round, because its other actions are checked already.
  if (!is_over_ && leaving.size() < moves.size()) {
    play_round(actions);
  }
  for (const int seat : leaving) {
    env_->forfeit(seat);
  }
  constexpr int kMaxRoundsUnasked = 1'000'000;
  for (int round = 0; !is_over_ && !env_->movers().empty() && asked().empty(); ++round) {
    if (round == kMaxRoundsUnasked) {
      throw InputError("the game does not end while only seats that have forfeited move");
    }
    play_round({});
  }
  return state();
}

void HeaderReferee::play_round(const std::array<std::optional<AnyValue>, kMaxSeats>& actions) {
  for (int movers = env_->movers().size(); movers > 0; --movers) {
    const int seat = env_->to_move();
    std::optional<AnyValue> action = actions.at(seat);
    if (!action) {
      env_->default_action(action.emplace(*game_->action).get());
      if (!env_->legal(seat, action->get())) {
        env_->search(Search::random, rng_(), {}, action->get());
      }
    }
    env_->step(action->get());
    env_->require_ok();
  }
}

Seats HeaderReferee::asked() const {
  Seats seats = env_->movers();
  seats.bits &= is_over_ ? 0 : ~forfeited_.bits;
  return seats;
}

Json HeaderReferee::state() {
  if (env_->movers().bits >> env_->seats() != 0) {
    throw InputError(cat("to_move() names a seat that is not among the ", env_->seats()));
  }
  Json json{{"ask", Json::array()}};
  for (int seat = 0; seat < env_->seats(); ++seat) {
    json["scores"].push_back(json_number(env_->score(seat)));
    if (asked().has(seat)) {
      json["ask"].push_back({{"seat", seat}, {"observation", observation(seat)}});
    }
  }
  env_->require_ok();
  return json;
}

/// An agent without the SDK chooses from "legal". That list comes from a state which is made from
/// the observation alone, so it cannot give away a secret.
Json HeaderReferee::observation(int seat) {
  constexpr std::size_t kMaxListed = 1000;
  constexpr std::size_t kMaxSampled = 8;
  AnyValue seen(*game_->observation);
  env_->observe(seat, seen.get());
  Json json = game_->observation_json(*env_, seat);
  if (asked().has(seat) && !json.contains("legal")) {
    const std::unique_ptr<AnyEnv> guess(env_->copy());
    guess->restore(seen.get(), seat, seed_number(dump(json)));
    const std::span<const std::byte> moves = guess->moves(seat);
    guess->require_ok();
    const std::size_t size = game_->action->size;
    const std::size_t count =
        std::min(moves.size() / size, game_->lists_moves ? kMaxListed : kMaxSampled);
    for (std::size_t index = 0; index < count; ++index) {
      json["legal"].push_back(game_->action_json(&moves[index * size]));
    }
  }
  return json;
}

Json HeaderReferee::show(int seat) {
  Picture picture;
  AnyValue action(*game_->action);
  env_->draw(seat, picture);
  env_->default_action(action.get());
  env_->require_ok();
  return {{"frame", frame_of(*game_, picture, action.get())}, {"text", text_of(picture)}};
}

}  // namespace agon

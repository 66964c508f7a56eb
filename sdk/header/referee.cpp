#include <agon/header/referee.hpp>
#include <agon/protocol/text.hpp>

#include <optional>

namespace agon {
namespace {

class HeaderReferee {
 public:
  explicit HeaderReferee(const AnyGame& game) : game_(&game) {}

  Json operator()(const Json& question) {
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

 private:
  CheckedEnv& env() { return env_.value(); }

  Json start(const Json& question) {
    Json setup = question;
    setup["complete"] = true;
    const std::uint64_t seed = seed_number(string_field(question, "seed"));
    try {
      env_.emplace(*game_, setup, seed);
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
  void go_to(const Json& position) {
    Json seen = env().observation(env().viewer());
    seen.update(position);
    env().restore(seen, 0, rng_());
    if (env().done()) {
      throw InputError("the game is over in this position. Choose an earlier one");
    }
  }

  Json check(int seat, const Json& action) {
    std::optional<AnyValue> value;
    try {
      value = game_->read_action(action);
    } catch (const InputError& error) {
      return {{"ok", false}, {"reason", error.what()}};
    }
    try {
      std::string words;
      const bool is_legal = env()->legal(seat, value->get());
      if (is_legal) {
        env()->describe(seat, value->get(), words);
      }
      env()->require_ok();
      return is_legal
                 ? Json{{"ok", true}, {"action", game_->action_json(value->get())}, {"text", words}}
                 : Json{{"ok", false}, {"reason", "the rules do not allow it in this position"}};
    } catch (const InputError& error) {
      return {{"ok", false}, {"error", error.what()}};
    }
  }

  Json play(const Json& moves) {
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
    is_over_ = !forfeited_.empty() && env()->seats() - forfeited_.size() < 2;
    // The rules hear of a forfeit after the round, because its other actions are checked already.
    if (!is_over_ && leaving.size() < moves.size()) {
      play_round(actions);
    }
    for (const int seat : leaving) {
      env()->forfeit(seat);
    }
    constexpr int kMaxRoundsUnasked = 1'000'000;
    for (int round = 0; !is_over_ && !env().done() && asked().empty(); ++round) {
      if (round == kMaxRoundsUnasked) {
        throw InputError("the game does not end while only seats that have forfeited move");
      }
      play_round({});
    }
    return state();
  }

  void play_round(const std::array<std::optional<AnyValue>, kMaxSeats>& actions) {
    for (int movers = env()->movers().size(); movers > 0; --movers) {
      const int seat = env()->to_move();
      std::optional<AnyValue> action = actions.at(seat);
      if (!action) {
        env()->default_action(action.emplace(*game_->action).get());
        if (!env()->legal(seat, action->get())) {
          action = env().search(Search::random, rng_());
        }
      }
      env().step(action->get());
    }
  }

  Seats asked() {
    Seats seats = env()->movers();
    seats.bits &= is_over_ ? 0 : ~forfeited_.bits;
    return seats;
  }

  Json state() {
    if (env()->movers().bits >> env()->seats() != 0) {
      throw InputError(cat("to_move() names a seat that is not among the ", env()->seats()));
    }
    Json json{{"ask", Json::array()}};
    for (int seat = 0; seat < env()->seats(); ++seat) {
      json["scores"].push_back(json_number(env().score(seat)));
      if (asked().has(seat)) {
        json["ask"].push_back({{"seat", seat}, {"observation", observation(seat)}});
      }
    }
    return json;
  }

  /// An agent without the SDK chooses from "legal". That list comes from a state which is made from
  /// the observation alone, so it cannot give away a secret.
  Json observation(int seat) {
    constexpr std::size_t kMaxListed = 1000;
    constexpr std::size_t kMaxSampled = 8;
    Json json = env().observation(seat);
    if (asked().has(seat) && !json.contains("legal")) {
      CheckedEnv guess = env();
      guess.resample(seat, seed_number(dump(json)));
      const std::span<const std::byte> moves = guess.moves(seat);
      const std::size_t size = game_->action->size;
      const std::size_t count =
          std::min(moves.size() / size, game_->lists_moves ? kMaxListed : kMaxSampled);
      for (std::size_t index = 0; index < count; ++index) {
        json["legal"].push_back(game_->action_json(&moves[index * size]));
      }
    }
    return json;
  }

  Json show(int seat) {
    Picture picture;
    AnyValue action(*game_->action);
    env()->draw(seat, picture);
    env()->default_action(action.get());
    env()->require_ok();
    return {{"frame", frame_of(*game_, picture, action.get())}, {"text", text_of(picture)}};
  }

  const AnyGame* game_;
  std::optional<CheckedEnv> env_;  ///< Empty until the match starts.
  Rng rng_;                        ///< For what is no part of the game's own chance.
  Seats forfeited_;
  bool is_over_ = false;
};

}  // namespace

std::function<Json(const Json&)> referee_of(const AnyGame& game) { return HeaderReferee(game); }

std::uint64_t seed_number(std::string_view seed) {
  std::uint64_t hash = 0;
  for (const char letter : seed) {
    hash = mix64(hash + static_cast<unsigned char>(letter) + 1);
  }
  return parse_number<std::uint64_t>(seed).value_or(hash);
}

}  // namespace agon

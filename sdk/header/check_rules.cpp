// The part of `agon check` that needs the rules themselves. It runs in a build with sanitizers.
#include <agon/header/referee.hpp>
#include <agon/header/values.hpp>
#include <agon/protocol/text.hpp>

#include <optional>

namespace agon {
namespace {

struct Mistake {
  const char* kind;
  std::string detail;
};

/// The first field in which two observations differ, with both values.
std::string difference_between(const Json& one, const Json& other) {
  const Json change = Json::diff(one, other).at(0);
  const Json::json_pointer path(string_field(change, "path"));
  const auto shown = [&](const Json& json) {
    return json.contains(path) ? excerpt(dump(json[path]), 60) : "absent";
  };
  return cat(path.to_string(), " is ", shown(one), " and then ", shown(other));
}

CheckedEnv agents_env(const AnyGame& game, const Json& agent_setup) {
  try {
    return {game, agent_setup, 0};
  } catch (const InputError& error) {
    throw Mistake{"restore",
                  cat("an agent cannot make its environment: ", error.what(),
                      ". Agents get no hidden option, and with secrets they get the map only "
                      "if game.toml has show_map = true")};
  }
}

class RulesCheck {
 public:
  RulesCheck(const AnyGame& game, const Json& setup, const Json& agent_setup, std::uint64_t seed)
      : game_(&game),
        env_(game, setup, seed),
        agents_env_(agents_env(game, agent_setup)),
        rng_(seed, 1) {}

  void run() {
    constexpr int kMaxRounds = 50'000;
    for (int round = 0; round < kMaxRounds && !env_.done(); ++round) {
      const bool tries_odd_actions = round < 20 || rng_.below(10) == 0;
      for (int seat = 0; seat < env_->seats(); ++seat) {
        check_restoring(seat, round);
      }
      for (int movers = env_->movers().size(); movers > 0; --movers) {
        const AnyValue action = env_.search(Search::random, rng_());
        if (!env_->legal(env_->to_move(), action.get())) {
          env_->require_ok();
          throw Mistake{"refusal",
                        cat("in round ", round, ", legal() refuses the game's own action ",
                            excerpt(dump(game_->action_json(action.get()))))};
        }
        if (tries_odd_actions) {
          try_odd_actions(action);
        }
        play(action, round);
      }
    }
  }

 private:
  CheckedEnv restored(const Json& seen, int seat) {
    CheckedEnv env = agents_env_;
    env.restore(seen, seat, rng_());
    return env;
  }

  void check_restoring(int seat, int round) {
    const std::string where = cat("in round ", round, ", for seat ", seat, ", ");
    const Json seen = env_.observation(seat);
    const CheckedEnv guess = restored(seen, seat);
    const Json again = guess.observation(seat);
    if (again != seen) {
      constexpr int kTries = 20;
      for (int tries = 0; tries < kTries; ++tries) {
        if (const Json other = restored(seen, seat).observation(seat); other != again) {
          throw Mistake{"leak",
                        cat(where, "the observation changes with what restore() draws at random: ",
                            difference_between(again, other),
                            ". Leave that secret out of observe(), or restore it as it was seen")};
        }
      }
      throw Mistake{"restore", cat(where, "the restored state gives another observation: ",
                                   difference_between(seen, again))};
    }
    if (!env_->movers().has(seat)) {
      return;
    }
    if (!guess->movers().has(seat)) {
      throw Mistake{"restore", where + "the seat is to move, but not in the restored state"};
    }
    const AnyValue action = guess.search(Search::random, rng_());
    if (!env_->legal(seat, action.get())) {
      throw Mistake{"restore", cat(where, excerpt(dump(game_->action_json(action.get()))),
                                   " is legal in the restored state, and not in the real one")};
    }
  }

  /// Agents may send any value that fits the type. What legal() accepts must be safe to play.
  void try_odd_actions(const AnyValue& legal) {
    constexpr int kTries = 20;
    constexpr std::array kOddBytes{0, 1, 2, 7, 100, 127, 128, 255};
    for (int tries = 0; tries < kTries; ++tries) {
      AnyValue action = legal;  // NOLINT(performance-*): the next line changes it
      static_cast<unsigned char*>(action.get())[rng_.below(static_cast<int>(game_->action->size))] =
          rng_.pick(kOddBytes);
      if (is_valid(*game_->action, action.get()) && env_.accepts(action.get())) {
        CheckedEnv copy = env_;
        copy.step(action.get());
        for (int others = env_->movers().size() - 1; others > 0; --others) {
          copy.step(copy.search(Search::random, rng_()).get());
        }
      }
    }
  }

  /// In a game without secrets, an agent's environment must go on exactly as the real one does.
  void play(const AnyValue& action, int round) {
    if (!game_->has_secrets && !twin_) {
      twin_ = restored(env_.observation(0), 0);
      const std::uint64_t seed = rng_();
      env_->seed_chance(seed);
      (*twin_)->seed_chance(seed);
    }
    const bool ends_round = env_->movers().size() == 1;
    env_.step(action.get());
    if (twin_) {
      twin_->step(action.get());
    }
    if (twin_ && ends_round) {
      const CheckedEnv twin = *std::exchange(twin_, std::nullopt);
      const Json real = env_.observation(0);
      const Json own = twin.observation(0);
      if (real != own || twin->movers() != env_->movers() || twin->score(0) != env_->score(0)) {
        throw Mistake{"restore",
                      cat("in round ", round, ", an agent's copy of the state goes on differently",
                          real != own ? ": " + difference_between(real, own) : "",
                          ". Does AGON_FIELDS list every field of State?")};
      }
    }
  }

  const AnyGame* game_;
  CheckedEnv env_;
  CheckedEnv agents_env_;
  std::optional<CheckedEnv> twin_;
  Rng rng_;
};

}  // namespace

Json check_rules(const AnyGame& game, const Json& setup, const Json& agent_setup,
                 std::uint64_t seed) {
  try {
    RulesCheck(game, setup, agent_setup, seed).run();
    return Json::object();
  } catch (const Mistake& mistake) {
    return {{"kind", mistake.kind}, {"detail", mistake.detail}};
  } catch (const InputError& error) {
    return {{"kind", "crash"}, {"detail", cat("the rules threw an exception: ", error.what())}};
  }
}

}  // namespace agon

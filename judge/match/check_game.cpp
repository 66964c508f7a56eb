// `agon check` without agents: looks for faults in a game's own rules.
#include "judge/log/reader.hpp"
#include "judge/match/check.hpp"
#include "judge/match/maps.hpp"
#include "judge/match/play.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/platform/temporary.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/prepare.hpp"

#include <agon/random.hpp>

#include <bit>

namespace agon::judge {
namespace {

/// After this many moves, a game counts as endless.
constexpr int kEndlessMoves = 50'000;

struct ProblemFound : std::runtime_error {
  ProblemFound(std::string its_kind, const std::string& detail)
      : std::runtime_error(detail), kind(std::move(its_kind)) {}
  std::string kind;
};

/// What a careless agent may send. `legal` is a legal action, which is changed in several ways.
Json malformed_actions(const Json& legal) {
  Json actions = parse_json(
      R"([null, true, false, -1, 0, 1, 0.5, 1e300, 1000000, 18446744073709551615, "", "0", "a b\n", "棋",
          [], [[]], [null, null], [-1, -1], [1000000, 1000000], ["a", "b"], {}, {"a": {}}])");
  actions.push_back(Json::array({legal}));
  actions.push_back(dump(legal));
  if (legal.is_structured()) {
    for (const Json& wrong : parse_json(R"([null, "a", -1, 0.5, 1000000, [], {}])")) {
      for (int index = 0; index < std::min<std::ptrdiff_t>(std::ssize(legal), 4); ++index) {
        Json changed = legal;
        *std::next(changed.begin(), index) = wrong;
        actions.push_back(std::move(changed));
      }
    }
  }
  return actions;
}

std::optional<Json> accepted(Referee& referee, int seat, const Json& action) {
  try {
    return referee.check(seat, action);
  } catch (const UncheckableAction& failure) {
    throw GameError(
        fmt::format("the referee failed to check {}:\n{}", excerpt(dump(action)), failure.trace));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool lists_actions(const Json& seen) {
  return seen.is_object() && seen.contains("legal") && seen["legal"].is_array();
}

/// Whether every seat may play `action` all through a game, or through its first thousand rounds.
bool lasts(Referee& referee, const Json& action) {
  constexpr int kRounds = 1000;
  for (int number = 0; number < kRounds && !referee.to_move().empty(); ++number) {
    std::vector<Answer> round;
    for (const int seat : referee.to_move()) {
      try {
        round.push_back({seat, referee.check(seat, action)});
      } catch (const InputError&) {
        return false;
      }
    }
    referee.advance(round);
    if (!referee.declared_forfeits().empty()) {
      return false;
    }
  }
  return true;
}

/// A hash of all that the seats to move can tell about the position.
std::string position_of(Referee& referee) {
  Hasher hasher;
  hasher.add(dump(referee.outcome().scores));
  for (const int seat : referee.to_move()) {
    hasher.add(std::to_string(seat)).add(dump(referee.observe(seat)));
  }
  return hasher.hex();
}

/// Empty if the game has no such agent.
std::vector<Json> moves_of_random_agent(const MatchSettings& settings, const GameSetup& setup) {
  const std::string home = settings.game->agent_home();
  std::vector<Json> actions;
  if (std::ranges::count(reference_agents(home), "random") == 0) {
    return actions;
  }
  ProgramStore programs(settings);
  const SeatSpec seat =
      programs.add(ready_agents(home, {"random"}, settings.hosting, settings.limits, {},
                                Use::one_match, settings.game->shared_files())[0]);
  const TemporaryFile file("match.jsonl", cache_folder());
  LogWriter log(file.path(), /*overwrite=*/false);
  MatchSpec spec = settings.spec("", setup.seed, std::vector(setup.seats, seat));
  spec.set_map(setup.map);
  play_until_sure(spec, programs, log, {.after_round = [](int turn, const auto& /*scores*/) {
                    return turn <= kEndlessMoves;
                  }});
  LogReader reader(log.path());
  while (const auto record = reader.next()) {
    if (const auto* move = std::get_if<MoveRecord>(&*record)) {
      actions.push_back(move->action);
    } else if (const auto* forfeit = std::get_if<ForfeitRecord>(&*record)) {
      throw InputError("the game's agent random cannot supply moves: " + forfeit->detail);
    }
  }
  return actions;
}

/// The runs of one seed.
class CheckedGame {
 public:
  CheckedGame(const MatchSettings& settings, GameSetup setup)
      : settings_(&settings), setup_(std::move(setup)), rng_(derive_number(setup_.seed, "check")) {}

  void run() {
    play_at_random();
    repeat(/*with_questions=*/false);
    repeat(/*with_questions=*/true);
    end_with_fault(/*forfeit=*/false);
    end_with_fault(/*forfeit=*/true);
  }

 private:
  std::size_t below(std::size_t count) { return rng_.below(static_cast<int>(count)); }

  void play_at_random() {
    const RunningGame game = settings_->game->start(setup_);
    Referee& referee = *game.referee;
    positions_ = {position_of(referee)};
    for (int moves = 0; !referee.to_move().empty(); positions_.push_back(position_of(referee))) {
      if (moves >= kEndlessMoves) {
        throw ProblemFound("endless", fmt::format("the game has not ended after {} random moves. "
                                                  "Give it a limit, after which it is a draw",
                                                  moves));
      }
      std::vector<Answer>& round = rounds_.emplace_back();
      for (const int seat : referee.to_move()) {
        round.push_back({seat, choose(referee, seat, moves++)});
      }
      referee.advance(round);
    }
  }

  Json choose(Referee& referee, int seat, int move) {
    const Json seen = referee.observe(seat);
    const bool has_list = lists_actions(seen);
    if (move == 0 && !has_list) {
      script_ = moves_of_random_agent(*settings_, setup_);
    }
    if (move < std::ssize(script_)) {
      if (auto action = accepted(referee, seat, script_[move])) {
        return *action;
      }
      throw ProblemFound(
          "unrepeatable",
          fmt::format("move {} was accepted in one run and refused in the next, with "
                      "the same seed. Draw all chance from the seed",
                      move));
    }
    if (has_list && !seen["legal"].empty()) {
      const Json& listed = seen["legal"][below(seen["legal"].size())];
      if (auto action = accepted(referee, seat, listed)) {
        return *action;
      }
      throw ProblemFound("refusal", fmt::format("at move {}, \"legal\" lists {}, which is refused",
                                                move, excerpt(dump(listed))));
    }
    // Small numbers are the commonest kind of action.
    constexpr std::size_t kNumbers = 100;
    for (std::size_t tried = 0, first = below(kNumbers); tried < kNumbers; ++tried) {
      if (auto action = accepted(referee, seat, (first + tried) % kNumbers)) {
        return *action;
      }
    }
    throw InputError(fmt::format(
        "cannot find a move for seat {} at move {}. List the actions as \"legal\" in the "
        "observation, or give the game an agent agents/random that plays by the rules",
        seat, move));
  }

  /// Plays the same moves again. With questions, it also asks all that must change nothing.
  void repeat(bool with_questions) {
    constexpr std::size_t kQuestionedRounds = 30;
    const RunningGame game = settings_->game->start(setup_);
    Referee& referee = *game.referee;
    for (std::size_t round = 0; round <= rounds_.size(); ++round) {
      if (position_of(referee) != positions_[round]) {
        throw ProblemFound(
            "unrepeatable",
            fmt::format("the same seed and moves gave another position after {} rounds. {}", round,
                        with_questions ? "Checking an action or showing a position changes the "
                                         "game, and only playing may"
                                       : "Draw all chance from the seed"));
      }
      const bool is_over = round == rounds_.size();
      if (with_questions && (round < kQuestionedRounds || std::has_single_bit(round) || is_over)) {
        game.presenter->draw(nullptr, /*color=*/false);
        for (int seat = 0; seat < setup_.seats; ++seat) {
          referee.observe(seat);
        }
        for (const Answer& answer : is_over ? std::vector<Answer>() : rounds_[round]) {
          for (const Json& action : malformed_actions(answer.action.value_or(nullptr))) {
            accepted(referee, answer.seat, action);
          }
        }
      }
      for (const Answer& answer : is_over ? std::vector<Answer>() : rounds_[round]) {
        if (!accepted(referee, answer.seat, answer.action.value_or(nullptr))) {
          throw ProblemFound("refusal",
                             fmt::format("the referee refuses {}, which it has accepted "
                                         "or returned in this position before",
                                         excerpt(dump(answer.action.value_or(nullptr)))));
        }
      }
      if (!is_over) {
        referee.advance(rounds_[round]);
      }
    }
  }

  /// Plays up to a random round. There a seat forfeits, or plays a malformed action that is
  /// accepted.
  void end_with_fault(bool forfeit) {
    if (rounds_.empty()) {
      return;
    }
    const RunningGame game = settings_->game->start(setup_);
    const std::size_t last = below(rounds_.size());
    for (std::size_t round = 0; round < last; ++round) {
      game.referee->advance(rounds_[round]);
    }
    std::vector<Answer> round = rounds_[last];
    Answer& answer = round[below(round.size())];
    std::vector<Json> accepted_actions;
    for (const Json& action : malformed_actions(answer.action.value_or(nullptr))) {
      if (const auto canonical = accepted(*game.referee, answer.seat, action)) {
        accepted_actions.push_back(*canonical);
      }
    }
    if (forfeit) {
      answer = {answer.seat, std::nullopt, Verdict::timeout};
    } else if (!accepted_actions.empty()) {
      answer.action = accepted_actions[below(accepted_actions.size())];
    }
    game.referee->advance(round);
    game.presenter->draw(nullptr, /*color=*/false);
  }

  const MatchSettings* settings_;
  GameSetup setup_;
  Rng rng_;
  std::vector<Json> script_;
  std::vector<std::vector<Answer>> rounds_;
  std::vector<std::string> positions_;  ///< Before each round, and after the last.
};

}  // namespace

std::optional<Json> fallback_action(const GamePtr& game) {
  const MatchSettings settings{.game = game,
                               .options = game->resolve_options({}),
                               .limits = game->limits(),
                               .maps = read_maps(*game, {})};
  const GameSetup setup{.options = settings.options,
                        .seed = "1",
                        .seats = game->info().min_seats,
                        .map = settings.map_of("", 0)};
  const RunningGame first = game->start(setup);
  const std::vector<int> movers = first.referee->to_move();
  if (movers.empty() || lists_actions(first.referee->observe(movers[0]))) {
    return Json();
  }
  const auto first_that_lasts = [&](const auto& actions) {
    const auto found = std::ranges::find_if(
        actions, [&](const Json& action) { return lasts(*game->start(setup).referee, action); });
    return found == actions.end() ? std::nullopt : std::optional<Json>(std::in_place, *found);
  };
  if (const auto idle =
          first_that_lasts(parse_json(R"([[], {}, "pass", "wait", 0, 1, "", null])"))) {
    return idle;
  }
  constexpr std::size_t kMostTried = 20;
  std::vector<Json> played = moves_of_random_agent(settings, setup);
  played.resize(std::min(played.size(), kMostTried));
  return first_that_lasts(played);
}

std::vector<GameProblem> check_game(const MatchSettings& settings, int games) {
  const GameInfo& info = settings.game->info();
  std::vector<GameProblem> problems;
  const auto has = [&](std::string_view kind) {
    return std::ranges::count(problems, kind, &GameProblem::kind) > 0;
  };
  games = std::max(games, 2 * static_cast<int>(settings.maps.size()));
  for (int number = 0; number < games && !has("endless"); ++number) {
    GameProblem problem{.seed = settings.game->derive_seed(settings.seed, std::to_string(number)),
                        .seats = number % 2 == 0 ? info.min_seats : info.max_seats};
    // Each map is played with the fewest seats and then with the most.
    const GameSetup setup{.options = settings.options,
                          .seed = problem.seed,
                          .seats = problem.seats,
                          .map = settings.map_of(problem.seed, number / 2)};
    try {
      if (const std::optional<GameProblem> found = settings.game->check_rules(setup)) {
        throw ProblemFound(found->kind, found->detail);
      }
      CheckedGame(settings, setup).run();
      continue;
    } catch (const ProblemFound& found) {
      problem.kind = found.kind;
      problem.detail = found.what();
    } catch (const GameError& error) {
      problem.detail = error.what();
      problem.kind = error.is_endless ? "endless" : "crash";
    }
    if (has(problem.kind)) {
      break;  // It would only be more of the same, and a referee that hangs takes long each time.
    }
    problems.push_back(std::move(problem));
  }
  return problems;
}

}  // namespace agon::judge

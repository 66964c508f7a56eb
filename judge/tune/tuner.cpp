#include "judge/host/secrets.hpp"
#include "judge/tune/cmaes.hpp"
#include "judge/tune/spsa.hpp"
#include "judge/tune/tuner.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>
#include <numeric>

namespace agon::tune {
namespace {

/// Two sets of values on one seed.
struct Contest {
  std::string purpose;
  std::array<std::string, 2> values;
};

struct Verdicts {
  double lead = 0;  ///< Of the first.
  std::array<double, 2> scores{};
  std::array<int, 2> forfeits{};
};

class Tuner {
 public:
  Tuner(const TuningSettings& settings, Journal& journal,
        const std::function<void(bool, const Values&)>& on_match)
      : settings_(settings),
        arena_(settings, journal, [&](bool played) { on_match(played, tuning_.history.back()); }),
        seed_(derive_number(journal.seed(), "optimiser")),
        tuning_{.history = {start_values(settings.parameters)}} {}

  Tuning run() {
    settings_.is_solo() ? evolve() : perturb();
    check();
    return tuning_;
  }

 private:
  [[nodiscard]] int round() const { return static_cast<int>(tuning_.history.size()); }
  [[nodiscard]] bool unfinished() const {
    return round() <= settings_.games / settings_.games_a_round();
  }
  [[nodiscard]] std::string text_at(const Point& point) const {
    return values_text(settings_.parameters, values_at(settings_.parameters, point));
  }

  std::vector<Outcome> search(const std::vector<Trial>& trials) {
    std::vector<Outcome> outcomes = arena_.play(trials);
    bool all_forfeited = true;
    for (const Outcome& outcome : outcomes) {
      tuning_.forfeits += outcome.forfeits + (settings_.is_duel() ? outcome.rival_forfeits : 0);
      tuning_.first_fault = tuning_.first_fault.empty() ? outcome.fault : tuning_.first_fault;
      all_forfeited = all_forfeited && outcome.forfeits > 0 &&
                      (!settings_.is_duel() || outcome.rival_forfeits > 0);
    }
    if (round() == 1 && all_forfeited) {
      throw InputError(
          cat("the agent forfeited with every value of the first round. Does it take "
              "KEY=VALUE arguments, in these ranges? The first: ",
              tuning_.first_fault));
    }
    return outcomes;
  }

  [[nodiscard]] std::vector<Trial> trials_of(const std::vector<Contest>& contests) const {
    std::vector<Trial> trials;
    for (const auto& [purpose, values] : contests) {
      trials.push_back({purpose, values[0], values[1]});
      if (!settings_.is_duel()) {
        trials.push_back({purpose, values[1], values[0]});
      }
    }
    return trials;
  }

  [[nodiscard]] std::vector<Verdicts> judge(const std::vector<Outcome>& outcomes) const {
    std::vector<Verdicts> all;
    for (auto one = outcomes.begin(); one != outcomes.end(); ++one) {
      if (settings_.is_duel()) {
        all.push_back(
            {one->merit, {one->score, one->rival_score}, {one->forfeits, one->rival_forfeits}});
      } else {
        const Outcome& first = *one++;
        all.push_back(
            {first.merit - one->merit, {first.score, one->score}, {first.forfeits, one->forfeits}});
      }
    }
    return all;
  }

  void perturb() {
    SpsaOptions options{.step = settings_.step, .pairs = settings_.seeds, .seed = seed_};
    for (const Parameter& each : settings_.parameters) {
      options.least_steps.push_back(each.whole ? 0.51 / (each.max - each.min) : 0);
    }
    for (Spsa spsa(start_point(settings_.parameters), options); unfinished();) {
      std::vector<Contest> contests;
      for (const auto& [up, down] : spsa.ask()) {
        contests.push_back(
            {cat("round ", round(), " seed ", contests.size()), {text_at(up), text_at(down)}});
      }
      std::vector<double> leads;
      for (const Verdicts& each : judge(search(trials_of(contests)))) {
        const int spared = each.forfeits[1] - each.forfeits[0];
        leads.push_back(spared == 0 ? each.lead : spared * HUGE_VAL);
        tuning_.mattered = tuning_.mattered || leads.back() != 0;
      }
      spsa.tell(leads);
      tuning_.history.push_back(values_at(settings_.parameters, spsa.best()));
    }
  }

  void evolve() {
    const CmaEsOptions options{settings_.step, settings_.population, seed_};
    for (CmaEs cmaes(start_point(settings_.parameters), options); unfinished();) {
      std::vector<Trial> trials;
      for (const Point& point : cmaes.ask()) {
        for (int seed = 0; seed < settings_.seeds; ++seed) {
          trials.push_back({cat("round ", round(), " seed ", seed), text_at(point)});
        }
      }
      std::vector<std::pair<int, double>> costs(settings_.population);
      std::size_t trial = 0;
      for (const Outcome& outcome : search(trials)) {
        auto& [forfeits, cost] = costs.at(trial++ / settings_.seeds);
        forfeits += outcome.forfeits;
        cost -= outcome.merit;
      }
      std::vector<std::size_t> ranking(costs.size());
      std::iota(ranking.begin(), ranking.end(), 0);
      std::ranges::stable_sort(ranking, {}, [&](std::size_t i) { return costs[i]; });
      // A generation of equals tells nothing.
      if (costs[ranking.front()] != costs[ranking.back()]) {
        tuning_.mattered = true;
        cmaes.tell(ranking);
      }
      tuning_.history.push_back(values_at(settings_.parameters, cmaes.best()));
    }
  }

  void check() {
    std::vector<Contest> contests;
    contests.reserve(settings_.check_seeds);
    for (int seed = 0; seed < settings_.check_seeds; ++seed) {
      // By the round too: whoever extends a run after seeing its check gets fresh seeds again.
      contests.push_back({cat("check ", round(), " seed ", seed),
                          {values_text(settings_.parameters, tuning_.history.back()),
                           values_text(settings_.parameters, tuning_.history.front())}});
    }
    Check& check = tuning_.check;
    for (const Verdicts& each : judge(arena_.play(trials_of(contests)))) {
      check.advantage.add(each.lead);
      for (std::size_t side = 0; side < 2; ++side) {
        check.scores.at(side).add(each.scores.at(side));
        check.forfeits.at(side) += each.forfeits.at(side);
      }
    }
  }

  const TuningSettings& settings_;
  Arena arena_;
  std::uint64_t seed_;
  Tuning tuning_;
};

}  // namespace

int TuningSettings::games_a_round() const {
  const int a_seed = has_opponent() ? 4 : 2;
  return seeds * (is_solo() ? population : a_seed);
}

int TuningSettings::total_games() const {
  return games - games % games_a_round() + check_seeds * (has_opponent() ? 4 : 2);
}

Assignments TuningSettings::fixed_settings() const {
  const auto ranges = json_array(parameters, [](const Parameter& each) {
    return cat(each.name, '=', number_text(each.min), ':', number_text(each.max), ':',
               number_text(each.start), each.whole ? " whole" : "");
  });
  const Hosting& hosting = match.hosting;
  Assignments settings = to_assignments(parse_json(limits_json(match.limits)));
  settings.insert({{"game", match.game->info().name},
                   {"options", dump(match.options)},
                   {"sandbox", hosting.sandbox ? "on" : "off"},
                   {"clock", hosting.clock ? "on" : "off"},
                   {"mounts", join({hosting.mounts.begin(), hosting.mounts.end()})},
                   {"the agent's hash", match.agents.front()->hash},
                   {"the opponent's hash", has_opponent() ? match.agents.back()->hash : ""},
                   {"-p", ranges},
                   {"--set", dump(fixed)},
                   {"--by", by_result ? "result" : "score"},
                   {"--step", number_text(step)},
                   {"--seeds", cat(seeds)},
                   {"--population", cat(population)}});
  return settings;
}

std::string Check::decision() const {
  if (forfeits[0] > forfeits[1] || advantage.value() < -advantage.error()) {
    return "worse";
  }
  return advantage.value() > advantage.error() ? "better" : "undecided";
}

Tuning tune(const TuningSettings& settings, Journal& journal,
            const std::function<void(bool, const Values&)>& on_match) {
  return Tuner(settings, journal, on_match).run();
}

}  // namespace agon::tune

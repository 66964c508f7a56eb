#include "judge/event/results/merit.hpp"
#include "judge/event/results/repeats.hpp"
#include "judge/event/tune/tuner.hpp"
#include "judge/match/settings.hpp"
#include "judge/platform/secrets.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace agon::judge::tune {
namespace {

constexpr const char* kOpponent = "opponent";

/// One seed for some values of the parameters: one match in a solo game, else one from each seat.
struct Pairing {
  std::string purpose;  ///< Its seed is derived from this.
  std::string values;   ///< As values_text() writes them.
  std::string rival;    ///< The other seat's values, in self-play.
  int draw = 0;         ///< As MatchSettings::spec() takes it.
};

/// Means over a pairing's matches. Arrays hold the side with `values` first.
struct PairingResult {
  /// What tuning maximises: the score (negated if lower is better), or the lead in score or wins.
  /// Its forfeits are those with `values`.
  Merit merit;
  Merit rival;  ///< That of the values which it is compared with.
  std::array<double, 2> scores{};
  std::array<int, 2> forfeits{};
  std::string fault;  ///< The first forfeit with `values`, in words.
};

class RoundTuner final : public Tuner {
 public:
  RoundTuner(const TuningSettings& settings, std::vector<SeatSpec> seats)
      : settings_(settings),
        seats_(std::move(seats)),
        tuning_{.history = {list_of(settings.parameters, &Parameter::start)}} {
    const std::uint64_t seed = derive_number(settings.match.seed, "optimiser");
    if (settings.is_solo()) {
      cmaes_.emplace(start_point(settings.parameters),
                     SearchOptions{settings.step, settings.population, seed});
    } else {
      const Point least_steps = list_of(settings.parameters, [](const Parameter& each) {
        return each.whole ? 0.51 / (each.max - each.min) : 0;
      });
      spsa_.emplace(start_point(settings.parameters),
                    SearchOptions{settings.step, settings.seeds, seed, least_steps});
    }
    plan_round();
  }

  [[nodiscard]] const Tuning& tuning() const override { return tuning_; }
  [[nodiscard]] long games_done() const override { return games_done_; }

  std::optional<MatchSpec> next() override {
    if (!pairings_.empty() && results_.size() == planned_.size()) {
      finish_round();
    }
    return queue_.empty() ? std::nullopt : std::optional(take_first(queue_));
  }

  void record(const MatchOutcome& outcome) override {
    if (outcome.result) {
      results_[outcome.spec.id] = *outcome.result;
      ++games_done_;
    }
  }

 private:
  [[nodiscard]] int round() const { return static_cast<int>(tuning_.history.size()); }
  [[nodiscard]] bool is_searching() const {
    return round() <= settings_.games / settings_.games_a_round();
  }
  [[nodiscard]] std::string text_at(const Point& point) const {
    return values_text(settings_.parameters, values_at(settings_.parameters, point));
  }

  /// A seat is named after its values, which is how the journal knows it.
  [[nodiscard]] SeatSpec seat_with(const std::string& values) const {
    SeatSpec seat = values == kOpponent ? seats_.back() : seats_.front();
    if (seat.name = values; values != kOpponent) {
      const auto words = split(values, ',');
      seat.parameters = parse_assignments({words.begin(), words.end()});
      seat.parameters.insert(settings_.fixed.begin(), settings_.fixed.end());
    }
    return seat;
  }

  /// In match i, `pairing.values` has seat i.
  [[nodiscard]] std::vector<MatchSpec> matches_of(const Pairing& pairing) const {
    const std::string seed =
        settings_.match.game->derive_seed(settings_.match.seed, pairing.purpose);
    const auto match = [&](const std::vector<std::string>& names) {
      const auto seats = list_of(names, [this](const auto& each) { return seat_with(each); });
      // The id names a file where logs are stored, and values can be too long for that.
      std::string id =
          fmt::format("{} {}", pairing.purpose, Hasher().add(join(names, " against ")).hex());
      std::ranges::replace(id, ' ', '-');
      return settings_.match.spec(id, seed, seats, pairing.draw);
    };
    const std::string rival = settings_.has_opponent() ? kOpponent : pairing.rival;
    return settings_.is_solo()
               ? std::vector{match({pairing.values})}
               : std::vector{match({pairing.values, rival}), match({rival, pairing.values})};
  }

  [[nodiscard]] std::string purpose_of(int seed) const {
    return fmt::format("{} {} seed {}", is_searching() ? "round" : "check", round(), seed);
  }

  [[nodiscard]] int draw_of(int seed) const { return (round() - 1) * settings_.seeds + seed; }

  void add_pairing(const Pairing& pairing) {
    for (MatchSpec& match : matches_of(pairings_.emplace_back(pairing))) {
      if (planned_.insert(match.id).second) {
        queue_.push_back(std::move(match));
      } else {
        ++games_done_;  // Two sets of values are the same, so one match serves both.
      }
    }
  }

  /// Compares two sets of values on one seed. That takes two pairings, unless they play each other.
  void add_pair(int seed, const std::string& first, const std::string& second) {
    add_pairing({purpose_of(seed), first, second, draw_of(seed)});
    if (!settings_.is_self_play()) {
      add_pairing({purpose_of(seed), second, first, draw_of(seed)});
    }
  }

  void plan_round() {
    if (!is_searching()) {
      // The seeds depend on the round too: whoever extends a run after its check gets fresh ones.
      for (int seed = 0; seed < settings_.check_seeds; ++seed) {
        add_pair(seed, values_text(settings_.parameters, tuning_.history.back()),
                 values_text(settings_.parameters, tuning_.history.front()));
      }
    } else if (spsa_) {
      for (int seed = 0; const auto& [up, down] : spsa_->ask()) {
        add_pair(seed++, text_at(up), text_at(down));
      }
    } else {
      for (const Point& point : cmaes_->ask()) {
        for (int seed = 0; seed < settings_.seeds; ++seed) {
          add_pairing({purpose_of(seed), text_at(point), "", draw_of(seed)});
        }
      }
    }
  }

  [[nodiscard]] PairingResult result_of(const Pairing& pairing) const {
    const std::vector<MatchSpec> matches = matches_of(pairing);
    const double share = 1 / static_cast<double>(matches.size());
    PairingResult sum;
    double wins = 0;
    for (std::size_t leg = 0; leg < matches.size(); ++leg) {
      const ResultRecord& result = results_.at(matches[leg].id);
      const SeatResult& own = result.seats.at(leg);
      if (own.verdict != Verdict::ok && sum.fault.empty()) {
        sum.fault = fmt::format("{} with {}, seed {}: {}", to_string(own.verdict), own.agent,
                                result.seed, own.detail);
      }
      for (std::size_t side = 0; side < matches.size(); ++side) {
        const SeatResult& seat = result.seats.at((leg + side) % 2);
        sum.scores.at(side) += share * seat.score;
        sum.forfeits.at(side) += static_cast<int>(seat.verdict != Verdict::ok);
        wins += share * std::clamp(seat.rank - own.rank, -1, 1);
      }
    }
    const double lead =
        (settings_.match.game->info().higher_is_better ? 1 : -1) * (sum.scores[0] - sum.scores[1]);
    sum.merit = {1.0 * sum.forfeits[0], settings_.by_result ? wins : lead};
    sum.rival = {1.0 * sum.forfeits[1], 0};
    return sum;
  }

  /// One result for each add_pair(), with the first set of values against the second.
  [[nodiscard]] std::vector<PairingResult> by_pair(
      const std::vector<PairingResult>& results) const {
    std::vector<PairingResult> pairs;
    for (std::size_t i = 0; !settings_.is_self_play() && i < results.size(); i += 2) {
      const PairingResult& first = results[i];
      const PairingResult& second = results[i + 1];
      pairs.push_back({first.merit,
                       second.merit,
                       {first.scores[0], second.scores[0]},
                       {first.forfeits[0], second.forfeits[0]}});
    }
    return settings_.is_self_play() ? results : pairs;
  }

  void finish_round() {
    const std::vector<PairingResult> results = list_of(
        std::exchange(pairings_, {}), [this](const Pairing& each) { return result_of(each); });
    planned_.clear();
    results_.clear();
    if (!is_searching()) {
      check(by_pair(results));
      return;
    }
    count_forfeits(results);
    tuning_.history.push_back(
        values_at(settings_.parameters, spsa_ ? step_spsa(results) : step_cmaes(results)));
    plan_round();
  }

  void check(const std::vector<PairingResult>& pairs) {
    const MatchSettings& match = settings_.match;
    MeritScale scale(*match.game, settings_.is_solo() ? 1 : 2);
    RepeatFilter<PairingResult> repeats;
    for (int seed = 0; const PairingResult& played : pairs) {
      const auto position =
          match.position_of(match.game->derive_seed(match.seed, purpose_of(seed)), draw_of(seed));
      ++seed;
      for (const PairingResult& pair :
           repeats.admit({}, position, {played.scores[0], played.scores[1]}, played)) {
        tuning_.check.advantage.add(scale.lead(pair.merit, pair.rival));
        for (std::size_t side = 0; side < 2; ++side) {
          tuning_.check.scores.at(side).add(pair.scores.at(side));
          tuning_.check.forfeits.at(side) += pair.forfeits.at(side);
        }
      }
    }
  }

  void count_forfeits(const std::vector<PairingResult>& results) {
    bool all_forfeited = true;
    for (const PairingResult& each : results) {
      tuning_.forfeits += each.forfeits[0] + (settings_.is_self_play() ? each.forfeits[1] : 0);
      tuning_.first_fault = tuning_.first_fault.empty() ? each.fault : tuning_.first_fault;
      all_forfeited = all_forfeited && each.forfeits[0] > 0 &&
                      (!settings_.is_self_play() || each.forfeits[1] > 0);
    }
    if (round() == 1 && all_forfeited) {
      throw InputError(
          fmt::format("the agent forfeited with every value of the first round. Does it take "
                      "KEY=VALUE arguments, in these ranges? The first: {}",
                      tuning_.first_fault));
    }
  }

  Point step_spsa(const std::vector<PairingResult>& results) {
    std::vector<double> leads;
    for (const PairingResult& pair : by_pair(results)) {
      const double unbounded = pair.merit > pair.rival ? HUGE_VAL : -HUGE_VAL;
      leads.push_back(pair.merit.forfeits == pair.rival.forfeits
                          ? pair.merit.score - pair.rival.score
                          : unbounded);
      tuning_.mattered = tuning_.mattered || leads.back() != 0;
    }
    spsa_->tell(leads);
    return spsa_->best();
  }

  Point step_cmaes(const std::vector<PairingResult>& results) {
    std::vector<Merit> merits(settings_.population);
    for (std::size_t pairing = 0; const PairingResult& each : results) {
      merits.at(pairing++ / settings_.seeds) += each.merit;
    }
    std::vector<std::size_t> ranking(merits.size());
    std::iota(ranking.begin(), ranking.end(), 0);
    std::ranges::stable_sort(ranking, std::greater{}, [&](std::size_t i) { return merits[i]; });
    // If all members did equally well, the ranking means nothing.
    if (merits[ranking.front()] != merits[ranking.back()]) {
      tuning_.mattered = true;
      cmaes_->tell(ranking);
    }
    return cmaes_->best();
  }

  const TuningSettings& settings_;
  std::vector<SeatSpec> seats_;
  Tuning tuning_;
  std::optional<Spsa> spsa_;
  std::optional<CmaEs> cmaes_;
  long games_done_ = 0;

  // The round that is being played. Matches are known by their ids.
  std::vector<Pairing> pairings_;
  std::set<std::string> planned_;
  std::deque<MatchSpec> queue_;
  std::map<std::string, ResultRecord> results_;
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
  std::vector<std::string> ranges;
  for (const Parameter& each : parameters) {
    ranges.push_back(fmt::format("{}={}:{}:{}{}", each.name, number_text(each.min),
                                 number_text(each.max), number_text(each.start),
                                 each.whole ? " whole" : ""));
  }
  const Hosting& hosting = match.hosting;
  Assignments settings = judge::fixed_settings(match);
  settings["mounts"] = join({hosting.mounts.begin(), hosting.mounts.end()});
  if (match.maps.empty()) {  // The default name of a tuning's folder is a hash of these.
    settings.erase("--maps");
  }
  settings.insert({{"options", dump(match.options)},
                   {"the agent's hash", agents.front().hash},
                   {"the opponent's hash", has_opponent() ? agents.back().hash : ""},
                   {"-p", fmt::format("[{}]", join(ranges, ","))},
                   {"--set", dump(fixed)},
                   {"--by", by_result ? "result" : "score"},
                   {"--step", number_text(step)},
                   {"--seeds", fmt::to_string(seeds)},
                   {"--population", fmt::to_string(population)}});
  return settings;
}

std::string Check::decision() const {
  if (forfeits[0] > forfeits[1] || advantage.value() < -advantage.error()) {
    return "worse";
  }
  return advantage.value() > advantage.error() ? "better" : "undecided";
}

std::unique_ptr<Tuner> make_tuner(const TuningSettings& settings, std::vector<SeatSpec> seats) {
  return std::make_unique<RoundTuner>(settings, std::move(seats));
}

}  // namespace agon::judge::tune

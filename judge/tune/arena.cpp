#include "judge/tournament/pool.hpp"
#include "judge/tune/arena.hpp"
#include "judge/tune/parameters.hpp"

#include <agon/protocol/text.hpp>

#include <mutex>
#include <set>

namespace agon::tune {
namespace {

constexpr const char* kOpponent = "opponent";

}  // namespace

std::vector<MatchKey> Arena::matches_of(const Trial& trial) const {
  const std::string seed = derived_seed(*settings_->match.game, journal_->seed(), trial.purpose);
  if (settings_->is_solo()) {
    return {MatchKey{seed, trial.values}};
  }
  const std::string rival = settings_->has_opponent() ? kOpponent : trial.rival;
  return {{seed, trial.values, rival}, {seed, rival, trial.values}};
}

ResultRecord Arena::play_one(const MatchKey& key) const {
  std::vector<Agent> agents;
  for (auto name = key.begin() + 1; name != key.end(); ++name) {
    if (*name == kOpponent) {
      agents.push_back(*settings_->match.agents.back());
    } else {
      const auto words = split(*name, ',');
      Assignments values = parse_assignments({words.begin(), words.end()});
      values.insert(settings_->fixed.begin(), settings_->fixed.end());
      agents.push_back(with_parameters(*settings_->match.agents.front(), values));
    }
    agents.back().name = *name;
  }
  MatchSettings match = settings_->match;
  match.seed = key.front();
  match.agents.clear();
  for (const Agent& agent : agents) {
    match.agents.push_back(&agent);
  }
  LogWriter none;
  return play_match(match, none);
}

Outcome Arena::outcome_of(const Trial& trial) const {
  const std::vector<MatchKey> keys = matches_of(trial);
  const double share = 1 / static_cast<double>(keys.size());
  Outcome outcome;
  double wins = 0;
  for (std::size_t leg = 0; leg < keys.size(); ++leg) {
    const ResultRecord& result = *journal_->find(keys[leg]);
    const SeatResult& own = result.seats.at(leg);
    outcome.score += share * own.score;
    if (own.verdict != Verdict::ok && outcome.forfeits++ == 0) {
      outcome.fault = cat(to_string(own.verdict), " with ", own.agent, ", seed ", result.seed, ": ",
                          own.detail);
    }
    if (!settings_->is_solo()) {
      const SeatResult& rival = result.seats.at(1 - leg);
      outcome.rival_score += share * rival.score;
      outcome.rival_forfeits += static_cast<int>(rival.verdict != Verdict::ok);
      wins += share * std::clamp(rival.rank - own.rank, -1, 1);
    }
  }
  const double lead = outcome.score - outcome.rival_score;
  outcome.merit = settings_->match.game->info().higher_is_better ? lead : -lead;
  outcome.merit = settings_->by_result ? wins : outcome.merit;
  return outcome;
}

std::vector<Outcome> Arena::play(const std::vector<Trial>& trials) {
  std::set<MatchKey> planned;
  std::vector<MatchKey> missing;
  for (const Trial& trial : trials) {
    for (const MatchKey& key : matches_of(trial)) {
      if (journal_->find(key) == nullptr && planned.insert(key).second) {
        missing.push_back(key);
      } else {
        on_match_(false);
      }
    }
  }
  std::mutex mutex;
  tournament::run_pool(missing.size(), settings_->jobs, [&](std::size_t index) {
    const ResultRecord result = play_one(missing[index]);
    const std::scoped_lock lock(mutex);
    journal_->add(result);
    on_match_(true);
    return true;
  });
  std::vector<Outcome> outcomes;
  outcomes.reserve(trials.size());
  for (const Trial& trial : trials) {
    outcomes.push_back(outcome_of(trial));
  }
  return outcomes;
}

}  // namespace agon::tune

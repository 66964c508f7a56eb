#include "judge/event/ladder/scheduler.hpp"

namespace agon::judge::ladder {
namespace {

/// One turn in this many goes to challenges and comparisons, if any are waiting.
constexpr int kUnratedEvery = 4;
constexpr int kMaxHostFailuresOfSet = 2;

}  // namespace

std::optional<MatchSpec> LadderScheduler::next() {
  if (was_held_back_ = running_ >= rules_.max_running || !rules_.may_play(); was_held_back_) {
    return std::nullopt;
  }
  update_field();
  std::optional<MatchSpec> spec = next_leg(/*limits_slow_teams=*/true);
  if (!spec && ++turns_ % kUnratedEvery == 0) {
    spec = next_unrated();
  }
  if (!spec && (begin_queued_set(/*is_rated=*/true) || begin_new_set())) {
    spec = next_leg(/*limits_slow_teams=*/true);
  }
  spec = spec ? spec : next_unrated();
  spec = spec ? spec : next_leg(/*limits_slow_teams=*/false);
  running_ += spec ? 1 : 0;
  return spec;
}

void LadderScheduler::record(const MatchOutcome& outcome) {
  --running_;
  store_->note(outcome);
  const auto match = MatchId::parse(outcome.spec.id);
  if (!match) {
    if (comparison_) {
      comparison_->record(outcome);
      store_->store_comparison(*comparison_);
      if (comparison_->is_over()) {
        comparison_.reset();
      }
    }
    return;
  }
  OpenSet& set = sets_.at(match->set);
  --set.running;
  if (outcome.result) {
    set.results[match->leg] = *outcome.result;
  } else {
    note_failure(set, match->leg, outcome.failure);
  }
  if (set.running == 0 && set.waiting.empty()) {
    finish(set);
    sets_.erase(match->set);
  }
}

void LadderScheduler::note_failure(OpenSet& set, int leg, const MatchFailure& failure) {
  if (failure.cause == MatchFailure::Cause::host && !set.has_failed &&
      ++set.host_failures < kMaxHostFailuresOfSet) {
    set.waiting.push_back(leg);
    return;
  }
  set.waiting.clear();
  set.has_failed = true;
  if (failure.cause != MatchFailure::Cause::cancelled) {
    store_->fail_set(set, leg, failure);
  }
}

void LadderScheduler::finish(const OpenSet& set) {
  if (std::ssize(set.results) < rules_.set_size) {
    return;
  }
  store_->finish_set(set, set.results);
  std::map<int, double> times;
  for (const auto& [leg, result] : set.results) {
    const Lineup seated = seats_in(set.lineup, {set.number, leg}, std::ssize(result.seats) == 1);
    for (std::size_t seat = 0; seat < seated.size(); ++seat) {
      times[seated[seat]] += result.seats.at(seat).think_ms;
    }
  }
  for (const auto& [version, ms] : times) {
    matchmaker_->note_time(version, ms);
  }
}

void LadderScheduler::update_field() {
  if (std::optional<SetStore::Field> field = store_->changed_field()) {
    versions_ = std::move(field->versions);
    matchmaker_->set_field(std::move(field->contenders));
  }
}

/// A team that may be slow gets at most half of the machine while others can use the rest.
bool LadderScheduler::is_at_slow_team_limit(const std::string& team, bool counts_waiting) const {
  if (!matchmaker_->may_be_slow(team)) {
    return false;
  }
  long matches = 0;
  for (const OpenSet& set : sets_ | std::views::values) {
    if (std::ranges::any_of(set.lineup, [&](int version) {
          return versions_.at(version).team == team && !versions_[version].is_reference;
        })) {
      matches += set.running + (counts_waiting ? std::ssize(set.waiting) : 0);
    }
  }
  return matches >= std::max(1, rules_.max_running / 2);
}

std::optional<MatchSpec> LadderScheduler::next_leg(bool limits_slow_teams) {
  const auto is_held = [&](int version) {
    return limits_slow_teams &&
           is_at_slow_team_limit(versions_.at(version).team, /*counts_waiting=*/false);
  };
  for (OpenSet& set : sets_ | std::views::values) {
    if (!set.waiting.empty() && std::ranges::none_of(set.lineup, is_held)) {
      ++set.running;
      return store_->match(set, take_first(set.waiting));
    }
  }
  return std::nullopt;
}

void LadderScheduler::begin(const NumberedSet& set) {
  OpenSet& open = sets_[set.number] = {set};
  for (int leg = 0; leg < rules_.set_size; ++leg) {
    open.waiting.push_back(leg);
  }
  begun_ += rules_.set_size;
}

bool LadderScheduler::begin_queued_set(bool is_rated) {
  std::int64_t& last = last_queued_.at(is_rated ? 1 : 0);
  for (std::optional<NumberedSet> set;
       !is_at_game_limit() && (set = store_->queued_set(is_rated, last)); last = set->number) {
    if (sets_.contains(set->number)) {
      continue;
    }
    update_field();  // The set may have a version that has just been added.
    const SetStore::Readiness readiness = store_->prepare(set->lineup);
    if (readiness == SetStore::Readiness::impossible) {
      store_->fail_set(*set, 0, {MatchFailure::Cause::host});
      continue;
    }
    if (readiness == SetStore::Readiness::ready) {
      begin(*set);
      last = set->number;
    }
    return readiness == SetStore::Readiness::ready;
  }
  return false;
}

bool LadderScheduler::begin_new_set() {
  const auto is_free = [this](const std::string& team) {
    return !is_at_slow_team_limit(team, /*counts_waiting=*/true);
  };
  for (std::optional<Lineup> lineup; !is_at_game_limit() && (lineup = matchmaker_->choose(is_free));
       update_field()) {
    if (store_->prepare(*lineup) == SetStore::Readiness::ready) {
      begin(store_->add_set(*lineup));
      return true;
    }
  }
  return false;
}

std::optional<MatchSpec> LadderScheduler::next_unrated() {
  const bool comparison_first = ++unrated_turns_ % 2 == 0;
  std::optional<MatchSpec> spec = comparison_first ? next_of_comparison() : std::nullopt;
  if (!spec && begin_queued_set(/*is_rated=*/false)) {
    spec = next_leg(/*limits_slow_teams=*/true);
  }
  return spec ? spec : next_of_comparison();
}

std::optional<MatchSpec> LadderScheduler::next_of_comparison() {
  if (!comparison_) {
    comparison_ = store_->queued_comparison();
  }
  return comparison_ ? comparison_->next() : std::nullopt;
}

}  // namespace agon::judge::ladder

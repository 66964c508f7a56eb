#include "judge/event/ladder/matchmaker.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace agon::judge::ladder {
namespace {

constexpr double kUniformShare = 0.1;
constexpr double kReferenceShare = 0.05;
/// A set is slow if it takes twice the usual time, and this much more.
constexpr double kSlowMarginMs = 200;
constexpr double kMaxSlowness = 20;

}  // namespace

void Matchmaker::set_field(std::vector<Contender> field) {
  field_ = std::move(field);
  std::optional<double> fewest;
  std::map<std::string, TeamUsage> teams;
  std::map<int, int> begun;
  for (const Contender& each : field_) {
    begun[each.version] = std::max(each.sets, begun_[each.version]);
    if (const auto known = teams_.find(each.team); known != teams_.end()) {
      teams.insert(*known);
      fewest = std::min(fewest.value_or(known->second.turns), known->second.turns);
    }
  }
  for (const Contender& each : field_) {
    teams.try_emplace(each.team, TeamUsage{.turns = fewest.value_or(0)});
  }
  teams_ = std::move(teams);
  begun_ = std::move(begun);
  std::erase_if(met_, [this](const auto& each) {
    return !begun_.contains(each.first.first) || !begun_.contains(each.first.second);
  });
}

bool Matchmaker::needs_sets(const Contender& contender) const {
  const bool is_short = contender.is_reference && enough_sets_ != INT_MAX;
  return begun_.at(contender.version) <
         (is_short ? std::min(kProvisionalSets, enough_sets_) : enough_sets_);
}

double Matchmaker::opponent_weight(const Contender& own, const Contender& other) const {
  const double share =
      1 / (1 + std::pow(10, std::clamp(other.elo - own.elo, -2000.0, 2000.0) / 400));
  const auto met = met_.find(std::minmax(own.version, other.version));
  // A meeting with a slow team counts for more, or its few meetings would raise its weight again.
  const double meetings = met == met_.end() ? 0 : met->second * teams_.at(other.team).slowness;
  return std::pow(share * (1 - share), 2) / (1 + meetings);
}

const Contender* Matchmaker::choose_opponent(const Contender& own,
                                             std::vector<const Contender*> others) {
  const double draw = rng_.uniform();
  if (draw < kReferenceShare && std::ranges::any_of(others, &Contender::is_reference)) {
    std::erase_if(others, [](const Contender* each) { return !each->is_reference; });
  }
  std::vector<double> sums;
  double sum = 0;
  sums.reserve(others.size());
  for (const Contender* other : others) {
    sums.push_back(sum += (draw > 1 - kUniformShare ? 1 : opponent_weight(own, *other)) /
                          teams_.at(other->team).slowness);
  }
  const auto drawn = std::ranges::lower_bound(sums, rng_.uniform() * sum) - sums.begin();
  return others.at(std::min(drawn, std::ssize(others) - 1));
}

std::optional<tournament::Lineup> Matchmaker::choose(
    const std::function<bool(const std::string& team)>& is_free) {
  std::vector<const Contender*> free;
  std::vector<const Contender*> waiting;
  double fewest = INFINITY;
  for (const Contender& each : field_) {
    fewest = needs_sets(each) ? std::min(fewest, teams_.at(each.team).turns) : fewest;
    if (is_free(each.team)) {
      free.push_back(&each);
    }
  }
  std::ranges::copy_if(free, std::back_inserter(waiting),
                       [this](const Contender* each) { return needs_sets(*each); });
  if (free.size() < 2 || waiting.empty()) {
    return std::nullopt;
  }
  // A team that rests saves up no turns.
  for (TeamUsage& usage : teams_ | std::views::values) {
    usage.turns = std::max(usage.turns, fewest);
  }
  const Contender* own = std::ranges::min(waiting, {}, [&](const Contender* each) {
    const double turns = teams_.at(each->team).turns;
    const int begun = begun_.at(each->version);
    const bool goes_first = begun == 0 && turns < fewest + kProvisionalSets;
    return std::pair(!goes_first, goes_first
                                      ? each->version
                                      : turns - (begun < kProvisionalSets ? kProvisionalSets : 0));
  });
  std::erase_if(free, [&](const Contender* each) { return each->team == own->team; });
  if (free.empty()) {
    return std::nullopt;
  }
  tournament::Lineup lineup{own->version};
  for (std::vector<const Contender*> left; std::ssize(lineup) < size_;) {
    left = left.empty() ? free : left;
    const Contender* other = choose_opponent(*own, left);
    std::erase(left, other);
    lineup.push_back(other->version);
    ++met_[std::minmax(own->version, other->version)];
  }
  for (const int version : lineup) {
    ++begun_[version];
  }
  ++teams_.at(own->team).turns;
  return lineup;
}

void Matchmaker::note_time(int version, double ms) {
  const auto contender = std::ranges::find(field_, version, &Contender::version);
  if (contender == field_.end()) {
    return;
  }
  TeamUsage& usage = teams_.at(contender->team);
  usage.last_ms = ms;
  std::vector<double> times;
  for (const Contender& each : field_) {
    if (const double last = teams_.at(each.team).last_ms;
        last >= 0 && (!each.is_reference || each.version == version)) {
      times.push_back(last);
    }
  }
  const auto median = times.begin() + (std::ssize(times) - 1) / 2;
  std::ranges::nth_element(times, median);
  usage.slowness = std::clamp(ms / (2 * *median + kSlowMarginMs), 1.0, kMaxSlowness);
  usage.turns += usage.slowness - 1;
}

bool Matchmaker::may_be_slow(const std::string& team) const {
  const auto usage = teams_.find(team);
  return usage != teams_.end() && (usage->second.slowness > 1 || usage->second.last_ms < 0);
}

}  // namespace agon::judge::ladder

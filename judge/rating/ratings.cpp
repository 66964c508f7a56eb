#include "judge/rating/network.hpp"
#include "judge/rating/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace agon::judge::stats {

using Eigen::VectorXd;

/// The sums over one pairing's samples, for `first`. The agents are numbered within their group.
struct Pairing {
  int first;
  int second;
  double games = 0;
  double points = 0;
  double games_squared = 0;
  double points_squared = 0;
  double points_by_games = 0;
  double imagined = 0;  ///< Drawn games.
  double share = 0.5;   ///< Of the points, as the ratings expect it.

  [[nodiscard]] double information() const { return (games + imagined) * share * (1 - share); }
  [[nodiscard]] double squared_residuals() const {
    return points_squared - 2 * share * points_by_games + share * share * games_squared;
  }
  /// What independent games would leave as squared residuals.
  [[nodiscard]] double independent_residuals() const { return games * share * (1 - share); }
};

struct Group {
  std::vector<int> agents;
  std::vector<Pairing> pairings;
  VectorXd strength;
  Covariance covariance;
};

namespace {

constexpr double kEloPerUnit = 400 / std::numbers::ln10;

// The weights of two priors on spread, in the variance of even games (a quarter each): that the
// event's games are independent, and that a pairing's spread is the event's.
constexpr double kEventPrior = 16 * 0.25;
constexpr double kPairingPrior = 16 * 0.25;

/// Rounded, so that equal agents come out equal, whatever the order of the sums.
double in_elo(double strength) { return std::round(strength * kEloPerUnit * 1e4) / 1e4 + 0.0; }

/// For each agent, the number of its group from 1, in the order of the groups' first agents.
std::vector<int> group_numbers(int agents, const std::vector<RatingPool::Sample>& samples) {
  std::vector<int> lowest(agents);
  std::iota(lowest.begin(), lowest.end(), 0);
  const auto root = [&](int agent) { return find_root(lowest, agent); };
  for (const RatingPool::Sample& sample : samples) {
    const int one = root(sample.first);
    const int other = root(sample.second);
    lowest[std::max(one, other)] = std::min(one, other);
  }
  std::vector<int> numbers(agents);
  for (int agent = 0, count = 0; agent < agents; ++agent) {
    numbers[agent] = root(agent) == agent ? ++count : numbers[root(agent)];
  }
  return numbers;
}

void add_sample(std::vector<Pairing>& pairings, const RatingPool::Sample& sample) {
  if (pairings.empty() || pairings.back().first != sample.first ||
      pairings.back().second != sample.second) {
    pairings.push_back({sample.first, sample.second});
  }
  const double games = sample.games;
  const double points = sample.points;
  Pairing& pairing = pairings.back();
  pairing.games += games;
  pairing.points += points;
  pairing.games_squared += games * games;
  pairing.points_squared += points * points;
  pairing.points_by_games += points * games;
}

template <class Weight>
Laplacian laplacian_of(const Group& group, Weight weight) {
  Laplacian matrix;
  matrix.reserve(group.pairings.size());
  for (const Pairing& pairing : group.pairings) {
    matrix.push_back({pairing.first, pairing.second, std::invoke(weight, pairing)});
  }
  return matrix;
}

/// Newton's method, with steps cut short where they could overshoot.
void fit_strength(Group& group) {
  std::vector<int> opponents(group.agents.size());
  for (const Pairing& pairing : group.pairings) {
    ++opponents[pairing.first];
    ++opponents[pairing.second];
  }
  for (Pairing& pairing : group.pairings) {
    pairing.imagined = 0.5 / opponents[pairing.first] + 0.5 / opponents[pairing.second];
  }
  VectorXd& strength = group.strength = VectorXd::Zero(std::ssize(group.agents));
  double longest = 1;
  for (int iteration = 0; iteration < 500 && longest > 1e-8; ++iteration) {
    VectorXd surplus = VectorXd::Zero(strength.size());
    for (const Pairing& pairing : group.pairings) {
      const double unexpected = pairing.points + pairing.imagined / 2 -
                                (pairing.games + pairing.imagined) * pairing.share;
      surplus[pairing.first] += unexpected;
      surplus[pairing.second] -= unexpected;
    }
    const VectorXd step = solve_laplacian(laplacian_of(group, &Pairing::information), surplus);
    longest = 0;
    for (const Pairing& pairing : group.pairings) {
      longest = std::max(longest, std::abs(step[pairing.first] - step[pairing.second]));
    }
    strength += step / std::max(1.0, longest);
    for (Pairing& pairing : group.pairings) {
      pairing.share = 1 / (1 + std::exp(strength[pairing.second] - strength[pairing.first]));
    }
  }
}

/// `unfitted` is the share of the samples' degrees of freedom that the fit has not used.
void find_covariances(std::vector<Group>& groups, double unfitted, double dependence) {
  double seen = kEventPrior;
  double expected = kEventPrior;
  for (const Group& group : groups) {
    for (const Pairing& pairing : group.pairings) {
      seen += pairing.squared_residuals();
      expected += pairing.independent_residuals() * unfitted;
    }
  }
  const auto spread = [&](const Pairing& pairing) {
    return dependence * pairing.information() *
           (pairing.squared_residuals() + kPairingPrior * seen / expected) /
           (pairing.independent_residuals() * unfitted + kPairingPrior);
  };
  for (Group& group : groups) {
    if (!group.pairings.empty()) {
      const auto size = static_cast<int>(group.agents.size());
      group.covariance =
          Covariance(size, laplacian_of(group, &Pairing::information), laplacian_of(group, spread),
                     /*is_exact=*/size <= Covariance::kMaxExactAgents);
      group.pairings = std::vector<Pairing>();
    }
  }
}

}  // namespace

struct RatingFit::Groups {
  std::vector<Group> list;
  std::vector<int> index_in_group;  ///< By agent.
};

void RatingPool::add(int first, int second, double points, int games) {
  samples_.push_back({std::min(first, second), std::max(first, second), games,
                      static_cast<float>(first < second ? points : games - points)});
}

RatingFit RatingPool::fit(std::optional<Anchor> anchor) const {
  const std::vector<int> numbers = group_numbers(agents_, samples_);
  const auto groups = std::make_shared<RatingFit::Groups>();
  auto& [list, index] = *groups;
  for (int agent = 0; agent < agents_; ++agent) {
    list.resize(std::max<std::size_t>(list.size(), numbers[agent]));
    index.push_back(static_cast<int>(list[numbers[agent] - 1].agents.size()));
    list[numbers[agent] - 1].agents.push_back(agent);
  }
  std::vector<Sample> sorted = samples_;
  std::ranges::sort(sorted);
  for (const auto& [first, second, games, points] : sorted) {
    add_sample(list[numbers[first] - 1].pairings, {index[first], index[second], games, points});
  }
  for (Group& group : list) {
    if (!group.pairings.empty()) {
      fit_strength(group);
    }
  }
  const auto fitted = static_cast<double>(agents_ - std::ssize(list));
  find_covariances(list, 1 - fitted / std::max(1.0, static_cast<double>(sorted.size())),
                   (seats_ + 1) / 3.0);

  RatingFit fit;
  fit.groups_ = groups;
  for (int agent = 0; agent < agents_; ++agent) {
    const Group& group = list[numbers[agent] - 1];
    Rating& rating = fit.ratings.emplace_back(Rating{kUnknown, kUnknown, numbers[agent]});
    if (group.agents.size() > 1) {
      rating.elo = in_elo(group.strength[index[agent]]);
      rating.error = in_elo(kZ95 * std::sqrt(group.covariance.variance(index[agent])));
    }
  }
  if (anchor) {
    for (const int agent : list[numbers.at(anchor->agent) - 1].agents) {
      const Difference lead = fit.lead(agent, anchor->agent);
      fit.ratings[agent] = {anchor->elo + lead.value, lead.error, numbers[agent]};
    }
  }
  return fit;
}

Difference RatingFit::lead(int agent, int other) const {
  const Group& group = groups_->list[ratings.at(agent).group - 1];
  if (ratings[agent].group != ratings.at(other).group || group.agents.size() == 1) {
    return {};
  }
  const int one = groups_->index_in_group[agent];
  const int two = groups_->index_in_group[other];
  return {in_elo(group.strength[one] - group.strength[two]),
          in_elo(kZ95 * std::sqrt(group.covariance.variance(one, two)))};
}

std::vector<PlaceRange> RatingFit::places() const {
  std::vector<PlaceRange> ranges(ratings.size(), {1, static_cast<int>(ratings.size())});
  for (const Group& group : groups_->list) {
    std::vector<int> best_first = group.agents;
    std::ranges::stable_sort(best_first, std::greater{}, [&](int one) { return ratings[one].elo; });
    narrow_places(ranges, best_first,
                  [&](int agent, int other) { return lead(agent, other).is_surely_positive(); });
  }
  return ranges;
}

}  // namespace agon::judge::stats

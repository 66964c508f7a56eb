#include "judge/rating/mean.hpp"
#include "judge/rating/ratings.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace agon::judge::stats {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kEloPerUnit = 400 / std::numbers::ln10;

// The weights of two priors on spread, in the variance of even games (a quarter each): that the
// event's games are independent, and that a pairing's spread is the event's.
constexpr double kEventPrior = 16 * 0.25;
constexpr double kPairingPrior = 16 * 0.25;

struct Edge {
  int first;
  int second;
  RatingPool::Link link;
  double imagined = 0;  ///< Drawn games.

  [[nodiscard]] double share(const VectorXd& strength) const {
    return 1 / (1 + std::exp(strength[second] - strength[first]));
  }

  void add_to(MatrixXd& matrix, double weight) const {
    matrix(first, first) += weight;
    matrix(second, second) += weight;
    matrix(first, second) -= weight;
    matrix(second, first) -= weight;
  }
};

std::vector<int> groups_of(int agents, const std::vector<Edge>& edges) {
  std::vector<int> lowest(agents);
  std::iota(lowest.begin(), lowest.end(), 0);
  const auto root = [&](int agent) {
    while (lowest[agent] != agent) {
      agent = lowest[agent] = lowest[lowest[agent]];
    }
    return agent;
  };
  for (const Edge& edge : edges) {
    const int one = root(edge.first);
    const int other = root(edge.second);
    lowest[std::max(one, other)] = std::min(one, other);
  }
  std::vector<int> groups(agents);
  for (int agent = 0, count = 0; agent < agents; ++agent) {
    groups[agent] = root(agent) == agent ? ++count : groups[root(agent)];
  }
  return groups;
}

/// The information matrix, plus a term that holds each group's mean at 0 and so makes it
/// invertible.
MatrixXd information(const std::vector<Edge>& edges, const std::vector<int>& groups,
                     const VectorXd& strength) {
  MatrixXd matrix = MatrixXd::NullaryExpr(
      strength.size(), strength.size(), [&](Eigen::Index row, Eigen::Index column) {
        return static_cast<double>(groups[row] == groups[column]);
      });
  for (const Edge& edge : edges) {
    const double share = edge.share(strength);
    edge.add_to(matrix, (edge.link.games + edge.imagined) * share * (1 - share));
  }
  return matrix;
}

/// Newton's method, with steps cut short where they could overshoot.
VectorXd solve(const std::vector<Edge>& edges, const std::vector<int>& groups) {
  VectorXd strength = VectorXd::Zero(std::ssize(groups));
  for (int iteration = 0; iteration < 500; ++iteration) {
    VectorXd surplus = VectorXd::Zero(strength.size());
    for (const Edge& edge : edges) {
      const double unexpected = edge.link.points + edge.imagined / 2 -
                                (edge.link.games + edge.imagined) * edge.share(strength);
      surplus[edge.first] += unexpected;
      surplus[edge.second] -= unexpected;
    }
    const VectorXd step = information(edges, groups, strength).llt().solve(surplus);
    double longest = 0;
    for (const Edge& edge : edges) {
      longest = std::max(longest, std::abs(step[edge.first] - step[edge.second]));
    }
    strength += step / std::max(1.0, longest);
    if (longest < 1e-10) {
      break;
    }
  }
  return strength;
}

/// The covariance of the agents' points.
MatrixXd spread(const std::vector<Edge>& edges, const VectorXd& strength, double fitted) {
  double samples = 0;
  for (const Edge& edge : edges) {
    samples += edge.link.samples;
  }
  // For each pairing: its squared residuals, and what independent games would leave after the fit.
  std::vector<std::pair<double, double>> residuals;
  std::pair<double, double> event{kEventPrior, kEventPrior};
  for (const Edge& edge : edges) {
    const double share = edge.share(strength);
    const RatingPool::Link& link = edge.link;
    residuals.emplace_back(
        link.points_squared - 2 * share * link.points_by_games + share * share * link.games_squared,
        link.games * share * (1 - share) * (1 - fitted / samples));
    event.first += residuals.back().first;
    event.second += residuals.back().second;
  }
  MatrixXd matrix = MatrixXd::Zero(strength.size(), strength.size());
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const double share = edges[i].share(strength);
    const double ratio = (residuals[i].first + kPairingPrior * event.first / event.second) /
                         (residuals[i].second + kPairingPrior);
    edges[i].add_to(matrix,
                    ratio * (edges[i].link.games + edges[i].imagined) * share * (1 - share));
  }
  return matrix;
}

}  // namespace

void RatingPool::add(int first, int second, double points, int games) {
  const double lower = first < second ? points : games - points;
  Link& link = links_[std::minmax(first, second)];
  link.samples += 1;
  link.games += games;
  link.points += lower;
  link.games_squared += games * games;
  link.points_squared += lower * lower;
  link.points_by_games += lower * games;
}

std::vector<Rating> RatingPool::fit() const {
  std::vector<Edge> edges;
  std::vector<int> opponents(agents_);
  for (const auto& [pair, link] : links_) {
    edges.push_back({pair.first, pair.second, link});
    ++opponents[pair.first];
    ++opponents[pair.second];
  }
  for (Edge& edge : edges) {
    edge.imagined = 0.5 / opponents[edge.first] + 0.5 / opponents[edge.second];
  }
  const std::vector<int> groups = groups_of(agents_, edges);
  const VectorXd strength = solve(edges, groups);
  const MatrixXd inverse =
      information(edges, groups, strength).llt().solve(MatrixXd::Identity(agents_, agents_));
  const MatrixXd half = inverse * spread(edges, strength, agents_ - std::ranges::max(groups));
  const double dependence = (seats_ + 1) / 3.0;

  std::vector<Rating> ratings;
  for (int agent = 0; agent < agents_; ++agent) {
    // Rounded, so that equal agents come out equal, whatever the order of the sums.
    const auto in_elo = [&](double value) {
      return opponents[agent] == 0 ? kUnknown : std::round(value * kEloPerUnit * 1e4) / 1e4 + 0.0;
    };
    ratings.push_back(
        {in_elo(strength[agent]),
         in_elo(kZ95 * std::sqrt(dependence * half.row(agent).dot(inverse.col(agent)))),
         groups[agent]});
  }
  return ratings;
}

}  // namespace agon::judge::stats

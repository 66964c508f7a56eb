// The linear algebra of one group of agents that games link. Only ratings.cpp uses it.
//
// The information matrix H of the ratings is the Laplacian of the graph of pairings, and so is the
// covariance S of the agents' points. The ratings have the covariance H^-1 S H^-1.
#pragma once

#include <Eigen/Core>

#include <vector>

namespace agon::judge::stats {

/// A pairing and its weight in a Laplacian. Lists of them are sorted, and `first` < `second`.
struct WeightedEdge {
  int first;
  int second;
  double weight;
};
using Laplacian = std::vector<WeightedEdge>;

/// The root of an agent in a union-find forest. It shortens the path as it goes.
inline int find_root(std::vector<int>& parents, int agent) {
  while (parents[agent] != agent) {
    agent = parents[agent] = parents[parents[agent]];
  }
  return agent;
}

/// The x with a mean of 0 for which `matrix` x = `right`, to about four digits. The graph must be
/// connected, and `right` must sum to 0.
Eigen::VectorXd solve_laplacian(const Laplacian& matrix, const Eigen::VectorXd& right);

/// The covariance of a group's ratings.
///
/// The exact matrix takes cubic time. So a group of more than kMaxExactAgents gets an estimate from
/// a fixed set of random disturbances of the results (Spielman and Srivastava, "Graph
/// Sparsification by Effective Resistances", 2008).
class Covariance {
 public:
  static constexpr int kMaxExactAgents = 256;

  Covariance() = default;
  /// Both matrices list the same pairings.
  Covariance(int agents, const Laplacian& information, Laplacian spread, bool is_exact);

  /// Of the agent's rating minus the group's mean.
  [[nodiscard]] double variance(int agent) const;
  /// Of the difference of two ratings.
  [[nodiscard]] double variance(int agent, int other) const;

 private:
  void simulate(int agents, const Laplacian& information);

  Eigen::MatrixXd exact_;

  // The estimate has a column for each agent, and a row for each disturbance.
  Eigen::MatrixXf shifts_;      ///< How far the rating moves.
  Eigen::MatrixXf own_shifts_;  ///< How far it would move if all other ratings stood still.
  Eigen::VectorXd own_information_;
  Eigen::VectorXd own_variance_;  ///< Of `own_shifts_`, exactly.
  Laplacian spread_;
};

}  // namespace agon::judge::stats

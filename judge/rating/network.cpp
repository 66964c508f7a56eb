#include "judge/rating/network.hpp"

#include <agon/random.hpp>

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace agon::judge::stats {
namespace {

constexpr int kDisturbances = 128;
/// Disturbances are solved this many at a time, so that one pass over the pairings serves them all.
constexpr int kBatch = 32;
constexpr double kResidualLeft = 1e-4;
constexpr int kMaxGradientSteps = 2000;

Eigen::VectorXd diagonal_of(const Laplacian& matrix, Eigen::Index size) {
  Eigen::VectorXd diagonal = Eigen::VectorXd::Zero(size);
  for (const auto& [first, second, weight] : matrix) {
    diagonal[first] += weight;
    diagonal[second] += weight;
  }
  return diagonal;
}

Eigen::MatrixXd dense(const Laplacian& matrix, int size) {
  Eigen::MatrixXd result = diagonal_of(matrix, size).asDiagonal();
  for (const auto& [first, second, weight] : matrix) {
    result(first, second) = result(second, first) = -weight;
  }
  return result;
}

/// Conjugate gradients for several right-hand sides at once; Eigen's solver takes one at a time.
///
/// The preconditioner is the matrix's diagonal and a spanning tree of its pairings. The diagonal is
/// enough where many agents have met, and the tree solves a knockout or a chain in a few steps.
class LaplacianSolver {
 public:
  /// A row for each right-hand side, and a column for each agent.
  template <class Scalar, int kRows>
  using Block = Eigen::Array<Scalar, kRows, Eigen::Dynamic>;

  LaplacianSolver(const Laplacian& matrix, Eigen::Index size)
      : matrix_(&matrix), pivots_(diagonal_of(matrix, size)) {
    // The leaves are taken off one by one. A leaf's only pairing is the XOR of those it had.
    std::vector<int> degree(size);
    std::vector<std::size_t> pairings(size);
    for (const std::size_t index : spanning_tree()) {
      for (const int agent : {matrix[index].first, matrix[index].second}) {
        ++degree[agent];
        pairings[agent] ^= index;
      }
    }
    pivots_[0] *= 2;  // Agent 0 is the root. Without this, a tree's last pivot would be 0.
    for (int agent = 1; agent < size; ++agent) {
      for (int leaf = agent; leaf != 0 && degree[leaf] == 1;) {
        const WeightedEdge& edge = matrix[pairings[leaf]];
        const int parent = edge.first + edge.second - leaf;
        branches_.push_back({leaf, parent, edge.weight / pivots_[leaf]});
        pivots_[parent] -= edge.weight * edge.weight / pivots_[leaf];
        pairings[parent] ^= pairings[leaf];
        degree[leaf] = 0;
        --degree[parent];
        leaf = parent;
      }
    }
  }

  template <class Scalar, int kRows>
  [[nodiscard]] Block<Scalar, kRows> solve(Block<Scalar, kRows> residual) const {
    using Column = Eigen::Array<Scalar, kRows, 1>;
    const auto dot = [](const Block<Scalar, kRows>& one, const Block<Scalar, kRows>& other) {
      Column sum = Column::Zero();
      for (Eigen::Index agent = 0; agent < one.cols(); ++agent) {
        sum += one.col(agent) * other.col(agent);
      }
      return sum;
    };
    const auto quotient = [](const Column& above, const Column& below) {
      return Column((below > 0).select(above / below, 0));
    };
    residual.colwise() -= Column(residual.rowwise().mean());
    Block<Scalar, kRows> solution = Block<Scalar, kRows>::Zero(kRows, residual.cols());
    Block<Scalar, kRows> direction = precondition(residual);
    Column size = dot(residual, direction);
    const Column small_enough = size * static_cast<Scalar>(kResidualLeft * kResidualLeft);
    for (int step = 0; step < kMaxGradientSteps && (size > small_enough).any(); ++step) {
      Block<Scalar, kRows> image = multiply(direction);
      const Column length = (size > small_enough).select(quotient(size, dot(direction, image)), 0);
      solution += direction.colwise() * length;
      residual -= image.colwise() * length;
      image = precondition(residual);
      const Column before = std::exchange(size, dot(residual, image));
      direction = image + direction.colwise() * quotient(size, before);
    }
    return solution.colwise() - Column(solution.rowwise().mean());
  }

 private:
  /// The indices of its pairings. Those above the mean weight are preferred.
  [[nodiscard]] std::vector<std::size_t> spanning_tree() const {
    std::vector<int> joined(pivots_.size());
    std::iota(joined.begin(), joined.end(), 0);
    const auto root = [&](int agent) { return find_root(joined, agent); };
    std::vector<std::size_t> tree;
    for (const double least : {pivots_.sum() / 2 / static_cast<double>(matrix_->size()), 0.0}) {
      for (std::size_t i = 0; i < matrix_->size() && tree.size() + 1 < joined.size(); ++i) {
        const auto& [first, second, weight] = (*matrix_)[i];
        if (weight >= least && root(first) != root(second)) {
          joined[root(second)] = root(first);
          tree.push_back(i);
        }
      }
    }
    return tree;
  }

  template <class Scalar, int kRows>
  [[nodiscard]] Block<Scalar, kRows> multiply(const Block<Scalar, kRows>& values) const {
    Block<Scalar, kRows> product = Block<Scalar, kRows>::Zero(kRows, values.cols());
    for (const auto& [first, second, weight] : *matrix_) {
      const Eigen::Array<Scalar, kRows, 1> flow =
          static_cast<Scalar>(weight) * (values.col(first) - values.col(second));
      product.col(first) += flow;
      product.col(second) -= flow;
    }
    return product;
  }

  template <class Scalar, int kRows>
  [[nodiscard]] Block<Scalar, kRows> precondition(Block<Scalar, kRows> values) const {
    for (const auto& [leaf, parent, factor] : branches_) {
      values.col(parent) += static_cast<Scalar>(factor) * values.col(leaf);
    }
    for (Eigen::Index agent = 0; agent < values.cols(); ++agent) {
      values.col(agent) *= static_cast<Scalar>(1 / pivots_[agent]);
    }
    // NOLINTNEXTLINE(modernize-loop-convert)
    for (auto each = branches_.rbegin(); each != branches_.rend(); ++each) {
      values.col(each->leaf) += static_cast<Scalar>(each->factor) * values.col(each->parent);
    }
    return values;
  }

  struct Branch {
    int leaf;
    int parent;
    double factor;
  };

  const Laplacian* matrix_;
  Eigen::VectorXd pivots_;
  std::vector<Branch> branches_;
};

/// The variance of `shifts`. The part that `own_shifts` explain is known exactly, which removes
/// most of the estimate's noise (a control variate).
template <class Shifts>
double controlled_variance(const Shifts& shifts, const Shifts& own_shifts, double own_variance) {
  const double together = shifts.dot(own_shifts);
  const double own_squares = own_shifts.squaredNorm();
  const double slope = own_squares > 0 ? together / own_squares : 0;
  return slope * slope * own_variance +
         std::max(0.0, shifts.squaredNorm() - slope * together) / kDisturbances;
}

}  // namespace

Eigen::VectorXd solve_laplacian(const Laplacian& matrix, const Eigen::VectorXd& right) {
  return LaplacianSolver(matrix, right.size())
      .solve<double, 1>(right.transpose().array())
      .transpose();
}

Covariance::Covariance(int agents, const Laplacian& information, Laplacian spread, bool is_exact) {
  if (!is_exact) {
    spread_ = std::move(spread);
    simulate(agents, information);
    return;
  }
  // Adding 1 everywhere holds the mean at 0, and so makes the matrix invertible.
  const Eigen::LLT<Eigen::MatrixXd> factors((dense(information, agents).array() + 1).matrix());
  const Eigen::MatrixXd half = factors.solve(dense(spread, agents)).transpose();
  exact_ = factors.solve(half);
}

void Covariance::simulate(int agents, const Laplacian& information) {
  using Batch = LaplacianSolver::Block<float, kBatch>;
  own_information_ = diagonal_of(information, agents);
  own_variance_ = diagonal_of(spread_, agents).array() / own_information_.array().square();
  shifts_.resize(kDisturbances, agents);
  own_shifts_.resize(kDisturbances, agents);
  const LaplacianSolver solver(information, agents);
  Rng rng(1);
  // A table of all patterns of eight signs spares a random number for each sign.
  constexpr int kSigns = 8;
  const Eigen::Array<float, kSigns, Eigen::Dynamic> patterns = Eigen::ArrayXXf::NullaryExpr(
      kSigns, 1U << unsigned{kSigns}, [](std::size_t bit, std::size_t pattern) {
        return ((pattern >> bit) & 1U) == 0 ? 1.0F : -1.0F;
      });
  for (int row = 0; row < kDisturbances; row += kBatch) {
    Batch points = Batch::Zero(kBatch, agents);
    for (const auto& [first, second, variance] : spread_) {
      const auto deviation = static_cast<float>(std::sqrt(variance));
      for (int part = 0; part < kBatch; part += kSigns) {
        const auto signs = patterns.col(rng.below(static_cast<int>(patterns.cols())));
        points.col(first).segment<kSigns>(part) += deviation * signs;
        points.col(second).segment<kSigns>(part) -= deviation * signs;
      }
    }
    own_shifts_.middleRows(row, kBatch) =
        points.rowwise() / own_information_.cast<float>().transpose().array();
    shifts_.middleRows(row, kBatch) = solver.solve<float, kBatch>(std::move(points));
  }
}

double Covariance::variance(int agent) const {
  return exact_.size() > 0 ? exact_(agent, agent)
                           : controlled_variance(shifts_.col(agent), own_shifts_.col(agent),
                                                 own_variance_[agent]);
}

double Covariance::variance(int agent, int other) const {
  if (agent == other) {
    return 0;
  }
  if (exact_.size() > 0) {
    return exact_(agent, agent) + exact_(other, other) - 2 * exact_(agent, other);
  }
  const auto pair_of = [](const WeightedEdge& edge) { return std::pair(edge.first, edge.second); };
  const std::pair<int, int> pair = std::minmax(agent, other);
  const auto met = std::ranges::lower_bound(spread_, pair, {}, pair_of);
  const double shared = met != spread_.end() && pair_of(*met) == pair ? met->weight : 0;
  using Shifts = Eigen::Matrix<float, kDisturbances, 1>;
  return controlled_variance<Shifts>(
      shifts_.col(agent) - shifts_.col(other), own_shifts_.col(agent) - own_shifts_.col(other),
      own_variance_[agent] + own_variance_[other] +
          2 * shared / (own_information_[agent] * own_information_[other]));
}

}  // namespace agon::judge::stats

#include "judge/event/tune/optimisers.hpp"
#include "judge/platform/lists.hpp"

#include <agon/random.hpp>

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace agon::judge::tune {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// With a larger standard deviation, the reflected points are almost uniform, and their ranking
/// gives no direction.
constexpr double kWidestSpread = 0.5;

double gaussian(Rng& rng) {
  const double radius = std::sqrt(-2 * std::log(1 - rng.uniform()));
  return radius * std::cos(2 * std::numbers::pi * rng.uniform());
}

Point folded(const VectorXd& free) {
  return list_of(free, [](double coordinate) { return std::abs(std::remainder(coordinate, 2.0)); });
}

/// Those of the better half of a generation, best first.
VectorXd weights_for(int population) {
  VectorXd weights(population / 2);
  for (int i = 0; i < weights.size(); ++i) {
    weights[i] = std::log((population + 1) / 2.0) - std::log(i + 1.0);
  }
  return weights / weights.sum();
}

}  // namespace

/// The learning rates, under the names that the literature gives them.
struct Rates {
  double n;
  VectorXd weights;
  double mu_eff = 1 / weights.squaredNorm();
  double c_sigma = (mu_eff + 2) / (n + mu_eff + 5);
  double d_sigma = 1 + c_sigma + 2 * std::max(0.0, std::sqrt((mu_eff - 1) / (n + 1)) - 1);
  double c_c = (4 + mu_eff / n) / (n + 4 + 2 * mu_eff / n);
  double c_1 = 2 / ((n + 1.3) * (n + 1.3) + mu_eff);
  double c_mu = std::min(1 - c_1, 2 * (mu_eff - 2 + 1 / mu_eff) / ((n + 2) * (n + 2) + mu_eff));
  /// The expected length of a standard normal vector.
  double chi = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));
};

struct CmaEs::State {
  Rates rates;
  Rng rng;
  double sigma;
  VectorXd mean;
  MatrixXd covariance = MatrixXd::Identity(mean.size(), mean.size());
  MatrixXd factor = covariance;  ///< Cholesky's, of the covariance.
  VectorXd sigma_path = VectorXd::Zero(mean.size());
  VectorXd path = sigma_path;
  std::vector<VectorXd> normals;  ///< The normal samples of the last ask().
  int generations = 0;
};

int usual_population(std::size_t coordinates) {
  return std::max(8, 4 + static_cast<int>(3 * std::log(static_cast<double>(coordinates))));
}

CmaEs::CmaEs(const Point& start, const SearchOptions& options)
    : state_(std::make_unique<State>(
          State{.rates = {static_cast<double>(start.size()), weights_for(options.samples)},
                .rng = Rng(options.seed),
                .sigma = options.step,
                .mean = VectorXd::Map(start.data(), std::ssize(start))})) {
  state_->normals.resize(options.samples, state_->mean);
}

CmaEs::~CmaEs() = default;

std::vector<Point> CmaEs::ask() {
  State& s = *state_;
  std::vector<Point> points;
  for (VectorXd& normal : s.normals) {
    for (double& coordinate : normal) {
      coordinate = gaussian(s.rng);
    }
    points.push_back(folded(s.mean + s.sigma * s.factor.lazyProduct(normal)));
  }
  return points;
}

void CmaEs::tell(const std::vector<std::size_t>& ranking) {
  State& s = *state_;
  const Rates& r = s.rates;
  const auto n = s.mean.size();
  VectorXd normal = VectorXd::Zero(n);
  MatrixXd spread = MatrixXd::Zero(n, n);
  for (int i = 0; i < r.weights.size(); ++i) {
    const VectorXd& chosen = s.normals.at(ranking.at(i));
    const VectorXd step = s.factor.lazyProduct(chosen);
    normal += r.weights[i] * chosen;
    spread += r.weights[i] * step.lazyProduct(step.transpose());
  }
  const VectorXd move = s.factor.lazyProduct(normal);
  s.mean += s.sigma * move;

  const auto pull = [&](double rate) { return std::sqrt(rate * (2 - rate) * r.mu_eff); };
  s.sigma_path = (1 - r.c_sigma) * s.sigma_path + pull(r.c_sigma) * normal;
  const double length = s.sigma_path.norm() / r.chi;
  // While the step size is growing fast, the covariance must not grow as well.
  const bool calm = length / std::sqrt(1 - std::pow(1 - r.c_sigma, 2 * ++s.generations)) <
                    1.4 + 2 / static_cast<double>(n + 1);
  s.path = (1 - r.c_c) * s.path + (calm ? pull(r.c_c) : 0) * move;
  const double decay = 1 - r.c_1 - r.c_mu + (calm ? 0 : r.c_1 * r.c_c * (2 - r.c_c));
  s.covariance =
      decay * s.covariance + r.c_1 * s.path.lazyProduct(s.path.transpose()) + r.c_mu * spread;
  if (const Eigen::LLT<MatrixXd> cholesky(s.covariance); cholesky.info() == Eigen::Success) {
    s.factor = cholesky.matrixL();
  }
  s.sigma = std::min(s.sigma * std::exp(r.c_sigma / r.d_sigma * (length - 1)),
                     kWidestSpread / std::sqrt(s.covariance.diagonal().maxCoeff()));
}

Point CmaEs::best() const { return folded(state_->mean); }

}  // namespace agon::judge::tune

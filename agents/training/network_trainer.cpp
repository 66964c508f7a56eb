#include "agents/training/network_trainer.hpp"

#include <cmath>

namespace agon {
namespace {

using tetris::Network;

constexpr int kUnits = Network::kUnits;
/// The softmax temperature: this many more points make a board e times as likely.
constexpr float kTemperature = 50;
/// The lambda of TD(lambda): the share of a level's error that counts for the level before.
constexpr float kLambda = 0.82F;
constexpr int kGamePieces = 2000;
constexpr double kLinesShare = 0.3;
/// A level gets its target from at least this many later levels. It is also the number of levels
/// played at once, and the batch size.
constexpr int kTargetLevels = 48;
/// How often a level is learnt from, on average.
constexpr int kReplays = 2;
constexpr std::size_t kReplayBoards = 2'000'000;
constexpr std::size_t kReplayLevels = 20'000;
/// Boards with a smaller error than this are sampled in proportion to their error.
constexpr float kSmallError = 0.01F;
constexpr double kCellPoints = 35;

double expected_points(const tetris::Stacking::Node& node) {
  return node.score + kCellPoints * node.board.count();
}

/// Replaces the values by their softmax probabilities, and returns their log-sum-exp.
float softmax(std::vector<float>& values) {
  const float best = std::ranges::max(values);
  float sum = 0;
  for (float& value : values) {
    sum += value = std::exp(std::max(-30.0F, (value - best) / kTemperature));
  }
  for (float& value : values) {
    value /= sum;
  }
  return best + kTemperature * std::log(sum);
}

template <class Floats>
void add_to(Floats& sum, const Floats more) {
  for (int unit = 0; unit < kUnits; ++unit) {
    sum[unit] += more[unit];
  }
}

}  // namespace

NetworkTrainer::NetworkTrainer(const Options& options, const std::optional<Network>& start)
    : options_(options),
      rng_(options.seed),
      piece_rng_(options.seed, 1),
      network_(start.value_or(Network())),
      weights_(Network::kRows),
      gradient_(Network::kRows),
      mean_(Network::kRows),
      square_(Network::kRows) {
  if (!start) {
    for (int row = 0; row < tetris::detail::kPatternRows; ++row) {
      std::ranges::generate(network_.rows[row], [&] { return rng_.below(9) - 4; });
    }
    // The first prospect holds for all pieces. Half of the units count for a board, half against.
    for (int unit = 0; unit < kUnits; ++unit) {
      network_.rows[tetris::detail::kPatternRows][unit] = 16;
      network_.rows[tetris::detail::kPatternRows + 1][unit] = unit % 2 == 0 ? 12 : -12;
    }
  }
  for (int row = 0; row < Network::kRows; ++row) {
    std::ranges::copy(network_.rows[row], weights_[row].begin());
  }
}

NetworkTrainer::Tally NetworkTrainer::train(int pieces, double rate) {
  Tally tally;
  while (tally.pieces < pieces) {
    for (int level = 0; level < kTargetLevels; ++level) {
      if (!play_level(tally)) {
        move_to_replay_buffer(0);
        beam_.reset();
      }
    }
    move_to_replay_buffer(kTargetLevels);
    for (int batch = 0; batch < kReplays && !replay_buffer_.empty(); ++batch) {
      accelerated([&] {
        for (int level = 0; level < kTargetLevels; ++level) {
          add_gradient(replay_buffer_[rng_.below(static_cast<int>(replay_buffer_.size()))]);
        }
        step(static_cast<float>(rate));
      });
    }
  }
  return tally;
}

/// Returns false when the game is over.
bool NetworkTrainer::play_level(Tally& tally) {
  if (!beam_) {
    beam_.emplace(RecordedStacking{{&network_}}, RecordedStacking::Node{},
                  BeamOptions{.width = options_.width, .group_share = kLinesShare});
    pieces_.clear();
    placed_ = 0;
  }
  while (pieces_.size() <= tetris::kPreview) {
    pieces_.push_back(Tetris::piece({.placed = placed_ + static_cast<int>(pieces_.size()),
                                     .v = piece_rng_.below(Tetris::kModulus)}));
  }
  Level level;
  std::copy(pieces_.begin() + 1, pieces_.end(), level.preview.begin());
  tetris::Stacking& problem = beam_->problem.stacking;
  problem.turn_to(pieces_.front(), level.preview);
  problem.base_score = beam_->best().score;
  pieces_.pop_front();
  const double before = expected_points(beam_->best());
  if (!beam_->advance()) {
    return false;
  }
  ++tally.pieces;
  tally.points += expected_points(beam_->best()) - before;
  level.offers = std::exchange(beam_->problem.offers, {});
  beam_->problem.offers.reserve(level.offers.size() * 3 / 2);
  beam_->problem.parents = 0;
  accelerated([&] {
    level.examples.reserve(beam_->nodes().size());
    for (const RecordedStacking::Node& node : beam_->nodes()) {
      level.offers[node.offer].child = static_cast<int>(level.examples.size());
      const double priced = node.score - problem.base_score + worth(node.board, problem.prices);
      level.examples.push_back({node.board, static_cast<float>(priced)});
    }
  });
  recent_.push_back(std::move(level));
  return ++placed_ < kGamePieces;
}

/// Sets the targets of all recent levels but the last.
void NetworkTrainer::find_targets() {
  constexpr float kLost = -1e4;
  // For each board of a level, its TD error: how much better it proved than it was valued.
  std::vector<float> td_errors(recent_.empty() ? 0 : recent_.back().examples.size());
  for (std::size_t at = recent_.size(); at-- > 1;) {
    Level& level = recent_[at - 1];
    std::vector<float> backed(level.examples.size(), kLost);
    for (const Offer& offer : recent_[at].offers) {
      const float value = offer.value + (offer.child < 0 ? 0 : kLambda * td_errors[offer.child]);
      backed[offer.parent] = std::max(backed[offer.parent], value);
    }
    std::vector<float> valued(backed.size());
    for (const Offer& offer : level.offers) {
      if (offer.child >= 0) {
        valued[offer.child] = offer.value;
      }
    }
    td_errors.resize(backed.size());
    std::ranges::transform(backed, valued, td_errors.begin(), std::minus());
    const float shared = softmax(backed) - softmax(valued);
    for (std::size_t i = 0; i < backed.size(); ++i) {
      td_errors[i] -= shared;
      level.examples[i].chance = backed[i];
    }
  }
}

/// Moves all recent levels but the last `keep` to the replay buffer. The very last level has no
/// target, so it never goes there.
void NetworkTrainer::move_to_replay_buffer(std::size_t keep) {
  find_targets();
  while (recent_.size() > std::max<std::size_t>(keep, 1)) {
    recent_.front().offers = std::vector<Offer>();
    replay_buffer_.push_back(std::move(recent_.front()));
    recent_.pop_front();
  }
  recent_.resize(std::min(recent_.size(), keep));
  while (replay_buffer_.size() > std::min(kReplayBoards / options_.width, kReplayLevels)) {
    replay_buffer_.pop_front();
  }
}

std::vector<float> NetworkTrainer::chances(const Level& level, const Network::Outlook& outlook) {
  std::vector<float> values;
  values.reserve(level.examples.size());
  units_.clear();
  for (const Example& example : level.examples) {
    units_.push_back(network_.units(example.board, outlook));
    values.push_back(example.priced + static_cast<float>(Network::value(units_.back(), outlook)));
  }
  softmax(values);
  return values;
}

void NetworkTrainer::add_gradient(const Level& level) {
  const Network::Outlook outlook = network_.outlook(level.preview);
  const std::vector<float> predicted = chances(level, outlook);
  Floats for_bias{};
  Floats for_output{};
  // Skipped errors of each sign carry over to the next board, so the errors still sum to 0.
  std::array<float, 2> owed{};
  for (float& each : owed) {
    each = kSmallError * static_cast<float>(rng_.uniform());
  }
  for (std::size_t i = 0; i < predicted.size(); ++i) {
    float error = level.examples[i].chance - predicted[i];
    if (std::abs(error) < kSmallError) {
      float& sum = owed[error < 0 ? 1 : 0];
      if (sum += std::abs(error); sum < kSmallError) {
        continue;
      }
      sum -= kSmallError;
      error = std::copysign(kSmallError, error);
    }
    Floats for_units{};
    for (int unit = 0; unit < kUnits; ++unit) {
      const int active = units_[i][unit] > 0 ? 1 : 0;
      for_units[unit] = error * static_cast<float>(active * outlook.output[unit]);
      for_output[unit] += error * static_cast<float>(units_[i][unit]);
    }
    add_to(for_bias, for_units);
    tetris::detail::for_each_pattern(level.examples[i].board,
                                     [&](int row) { add_to(gradient_[row], for_units); });
  }
  tetris::detail::for_each_prospect(level.preview, [&](int row) {
    add_to(gradient_[row], for_bias);
    add_to(gradient_[row + 1], for_output);
  });
}

/// Adam (Kingma and Ba, 2015).
void NetworkTrainer::step(float rate) {
  constexpr float kMeanDecay = 0.9F;
  constexpr float kSquareDecay = 0.999F;
  constexpr float kEpsilon = 1;    // Large, so that rare patterns move slowly.
  constexpr float kTiny = 1e-20F;  // Keeps idle rows out of the slow subnormal numbers.
  constexpr float kLimit = Network::kMaxWeight;
  rate *= std::sqrt(1 - std::pow(kSquareDecay, static_cast<float>(++steps_)));
  for (int row = 0; row < Network::kRows; ++row) {
    const Floats gradient = std::exchange(gradient_[row], {});
    Floats mean = mean_[row];
    Floats square = square_[row];
    Floats weights = weights_[row];
    Network::Row rounded;
    for (int unit = 0; unit < kUnits; ++unit) {
      mean[unit] = kMeanDecay * mean[unit] + (1 - kMeanDecay) * gradient[unit] + kTiny;
      square[unit] = kSquareDecay * square[unit] +
                     (1 - kSquareDecay) * gradient[unit] * gradient[unit] + kTiny;
      const float moved = weights[unit] + rate * mean[unit] / (std::sqrt(square[unit]) + kEpsilon);
      const float low = moved < -kLimit ? -kLimit : moved;
      weights[unit] = low > kLimit ? kLimit : low;
      rounded[unit] = static_cast<std::int16_t>(static_cast<int>(weights[unit] + 128.5F) - 128);
    }
    mean_[row] = mean;
    square_[row] = square;
    weights_[row] = weights;
    network_.rows[row] = rounded;
  }
}

}  // namespace agon

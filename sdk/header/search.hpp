// Searches for any header game: with any number of seats, simultaneous moves, chance and secrets.
//
// Each searches for the seat to move, and uses only what that seat observes. Every sample starts
// from a state that the game's restore() draws from the observation.
#pragma once

#include <agon/header/env.hpp>
#include <agon/header/search_options.hpp>
#include <agon/header/values.hpp>

#include <cmath>
#include <unordered_map>

namespace agon {

/// By seat: how far it is ahead of the best other seat; in a solo game, its own value. More is
/// better. A value is the game's estimate() while the game goes on, and else the score.
template <HeaderGame G>
std::array<double, kMaxSeats> leads_in(const Env<G>& env) {
  std::array<double, kMaxSeats> values{};
  double best = -HUGE_VAL;
  double second = env.seats() == 1 ? 0 : -HUGE_VAL;
  for (int seat = 0; seat < env.seats(); ++seat) {
    double value = 0;
    if constexpr (detail::Estimates<G>) {
      value = env.done() ? env.score(seat) : env.game().estimate(env.state(), seat);
    } else {
      value = env.score(seat);
    }
    values[seat] = kHigherIsBetter<G> ? value : -value;
    second = env.seats() == 1 ? 0 : std::max(second, std::min(best, values[seat]));
    best = std::max(best, values[seat]);
  }
  for (double& value : values) {
    value -= value == best ? second : best;
  }
  return values;
}

/// Plays random actions until `rounds` rounds are complete, or the game ends.
template <HeaderGame G>
void play_out(Env<G>& env, int rounds, Rng& rng) {
  while (rounds > 0 && !env.done()) {
    rounds -= !Env<G>::kMovesAtOnce || env.movers().size() == 1 ? 1 : 0;
    env.apply(env.random_action(rng));
  }
}

/// Flat Monte Carlo search. It plays every candidate action on the same samples, each followed by
/// `options.rounds` random rounds, and returns the one with the best mean lead.
template <HeaderGame G>
G::Action sampled_action(const Env<G>& env, Rng& rng, const SearchOptions& options = {}) {
  constexpr int kCandidates = 128;
  const int seat = env.to_move();
  constexpr int kUsualRounds = detail::Estimates<G> ? 2 : 1000;
  const int rounds = options.rounds >= 0 ? options.rounds : kUsualRounds;
  const typename Env<G>::Observation seen = env.observe();
  Env<G> sample = env.resampled(rng);
  std::vector<typename G::Action> actions;
  if constexpr (detail::ListsMoves<G>) {
    sample.moves(seat, actions);
    // A tie goes to the first action, so the order must be random.
    for (int last = static_cast<int>(actions.size()) - 1; last > 0; --last) {
      std::swap(actions[last], actions[rng.below(last + 1)]);
    }
  }
  while (!detail::ListsMoves<G> && actions.size() < kCandidates) {
    actions.push_back(sample.random_action(rng));
  }
  std::vector<double> sums(actions.size());
  Env<G> attempt = sample;
  for (std::int64_t pass = 0; pass < options.samples && actions.size() > 1; ++pass) {
    sample.restore(seen, seat, rng);
    const Rng luck(rng());
    std::vector<double> leads;
    while (leads.size() < actions.size() && (leads.empty() || !options.deadline.expired())) {
      Rng same_luck = luck;
      attempt.position() = sample.position();
      const bool is_round_open = attempt.movers().size() > 1;
      attempt.step(actions[leads.size()]);
      play_out(attempt, rounds + int{is_round_open}, same_luck);
      leads.push_back(leads_in(attempt)[seat]);
    }
    if (leads.size() < actions.size()) {
      sums = pass == 0 ? leads : sums;
      break;
    }
    std::ranges::transform(sums, leads, sums.begin(), std::plus());
  }
  return actions[std::ranges::max_element(sums) - sums.begin()];
}

/// The action with the best lead after one round, on one sample.
template <HeaderGame G>
G::Action greedy_action(const Env<G>& env, Rng& rng, const Deadline& deadline = {}) {
  return sampled_action(env, rng, {.deadline = deadline, .samples = 1, .rounds = 0});
}

namespace detail {

/// Decoupled UCT on sampled states (Lanctot, Lisý and Winands, "Monte Carlo Tree Search in
/// Simultaneous Move Games", 2013; Cowling, Powley and Whitehouse, "Information Set Monte Carlo
/// Tree Search", 2012). A node is a sequence of rounds, and holds one bandit for each seat that
/// moves.
///
/// Where a game cannot list its actions, a bandit gains arms as its visits grow. Most new arms are
/// a good arm with one part changed, so orders for several units improve unit by unit.
template <HeaderGame G>
class DecoupledUct {
  using Action = G::Action;

 public:
  DecoupledUct(Rng& rng, SearchOptions options) : rng_(&rng), options_(std::move(options)) {}

  Action search(const Env<G>& env) {
    const int seat = env.to_move();
    const typename Env<G>::Observation seen = env.observe();
    Env<G> sample = env;
    for (std::int64_t done = 0;
         done == 0 || (done < options_.samples && !options_.deadline.expired()); ++done) {
      sample.restore(seen, seat, *rng_);
      simulate(sample);
    }
    return std::ranges::max(bandits_[key_of(0, seat)].arms, {},
                            [](const Arm& arm) { return std::pair(arm.visits, arm.sum); })
        .action;
  }

 private:
  static constexpr std::size_t kMaxArmBytes = std::size_t{64} << 20U;
  /// Among many joint orders a young node plays almost at random, which would make the arm above it
  /// look worse than a new one. So there the tree grows only below an arm that is well tried.
  static constexpr int kVisitsToDescend = ListsMoves<G> ? 1 : 300;

  struct Arm {
    Action action;
    int visits = 0;
    int offers = 0;  ///< How often it was legal.
    double sum = 0;
  };
  struct Bandit {
    std::vector<Arm> arms;
    int visits = 0;
    // The lowest and the highest lead so far, which scale the exploration.
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
  };
  struct Choice {
    Bandit* bandit;
    int arm;
    int seat;
  };

  static std::uint64_t key_of(std::uint64_t node, int number) { return mix64(node + number + 1); }

  void simulate(Env<G>& env) {
    path_.clear();
    // What a sample is worth before any move is the luck of the draw, so that is taken off.
    const auto before = Estimates<G> ? leads_in(env) : std::array<double, kMaxSeats>();
    bool is_known = true;
    for (std::uint64_t node = 0; is_known && !env.done() && (node == 0 || bytes_ < kMaxArmBytes);) {
      std::uint64_t next = node;
      for (int movers = env.movers().size(); movers > 0; --movers) {
        const int seat = env.to_move();
        Bandit& bandit = bandits_[key_of(node, seat)];
        const int arm = choose(bandit, env, seat);
        is_known = is_known && bandit.arms[arm].visits >= kVisitsToDescend;
        path_.push_back({&bandit, arm, seat});
        next = key_of(next, kMaxSeats * (arm + 1) + seat);
        env.apply(bandit.arms[arm].action);
      }
      node = next;
    }
    constexpr int kUsualRounds = Estimates<G> ? 0 : 1000;
    play_out(env, options_.rounds >= 0 ? options_.rounds : kUsualRounds, *rng_);
    std::array<double, kMaxSeats> leads = leads_in(env);
    std::ranges::transform(leads, before, leads.begin(), std::minus());
    for (const auto& [bandit, arm, seat] : path_) {
      ++bandit->visits;
      ++bandit->arms[arm].visits;
      bandit->arms[arm].sum += leads[seat];
      bandit->low = std::min(bandit->low, leads[seat]);
      bandit->high = std::max(bandit->high, leads[seat]);
    }
  }

  /// The index of the arm with that action, which is added if it is new. `hint` is tried first.
  int arm_of(Bandit& bandit, const Action& action, std::size_t hint) {
    const auto is_it = [&](const Arm& arm) { return are_same(arm.action, action); };
    if (hint >= bandit.arms.size() || !is_it(bandit.arms[hint])) {
      hint = std::ranges::find_if(bandit.arms, is_it) - bandit.arms.begin();
    }
    if (hint == bandit.arms.size()) {
      bytes_ += 2 * sizeof(Arm) + (bandit.arms.empty() ? 2 * sizeof(Bandit) : 0);
      bandit.arms.push_back({action});
    }
    return static_cast<int>(hint);
  }

  /// An untried arm comes first, in a random order.
  double priority(const Bandit& bandit, const Arm& arm, double exploration, int offers) {
    if (arm.visits == 0) {
      return 1e300 * (1 + rng_->uniform());
    }
    const double range = std::max(bandit.high - bandit.low, 1e-9);
    return arm.sum / arm.visits +
           exploration * range *
               std::sqrt(std::bit_width(static_cast<unsigned>(offers)) * 0.69 / arm.visits);
  }

  int choose(Bandit& bandit, const Env<G>& env, int seat)
    requires ListsMoves<G>
  {
    env.moves(seat, actions_);
    std::pair best(-HUGE_VAL, 0);
    for (std::size_t index = 0; index < actions_.size(); ++index) {
      const int number = arm_of(bandit, actions_[index], index);
      Arm& arm = bandit.arms[number];
      best = std::max(best, {priority(bandit, arm, options_.exploration, ++arm.offers), number});
    }
    return best.second;
  }

  int choose(Bandit& bandit, const Env<G>& env, int seat) {
    // Many arms are nearly the same here, so exploring each is worth less.
    constexpr double kShareOfExploration = 0.15;
    std::pair best(-HUGE_VAL, 0);
    for (int number = 0; const Arm& arm : bandit.arms) {
      best = std::max(
          best, {priority(bandit, arm, kShareOfExploration * options_.exploration, bandit.visits),
                 number++});
    }
    const auto arms = static_cast<int>(bandit.arms.size());
    const bool is_usable = arms > 0 && env.legal(seat, bandit.arms[best.second].action);
    if (is_usable && arms * arms > 16 * bandit.visits) {
      return best.second;
    }
    Action action = env.random_action(seat, *rng_);
    if (is_usable && rng_->below(8) > 0) {
      Action changed = bandit.arms[best.second].action;
      copy_random_part(type_of<Action>(), &action, &changed, *rng_);
      action = env.legal(seat, changed) ? changed : action;
    }
    return arm_of(bandit, action, arms);
  }

  Rng* rng_;
  SearchOptions options_;
  std::unordered_map<std::uint64_t, Bandit> bandits_;  ///< By node and seat.
  std::size_t bytes_ = 0;
  std::vector<Choice> path_;
  std::vector<Action> actions_;
};

}  // namespace detail

/// Monte Carlo tree search. `options` must limit the time or the samples.
template <HeaderGame G>
G::Action mcts_action(const Env<G>& env, Rng& rng, const SearchOptions& options) {
  return detail::DecoupledUct<G>(rng, options).search(env);
}

}  // namespace agon

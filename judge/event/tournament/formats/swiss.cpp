#include "judge/event/tournament/formats/swiss.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>

#include <numeric>
#include <span>

namespace agon::judge::tournament {
namespace {

std::vector<int> without(std::vector<int> agents, int agent) {
  std::erase(agents, agent);
  return agents;
}

/// The table of a Swiss that counts the first `games` games of each pairing.
class Swiss {
 public:
  Swiss(const TournamentPlan& plan, const Rulings& rulings, int games)
      : rulings_(&rulings),
        seats_(plan.seats()),
        games_(games),
        forfeits_earn_(plan.forfeits_earn()),
        rows_(plan.entrants.size()) {}

  /// Returns whether the round has all those games.
  bool record(const Round& round, const Results& results, int number) {
    bool is_complete = true;
    for (int pairing = 0; std::cmp_less(pairing, round.size()); ++pairing) {
      const Lineup& table = round[pairing];
      const auto played = games_of(results, number, pairing, games_);
      const bool is_abandoned = rulings_->any_absent(table);
      for (const int agent : table) {
        Row& row = rows_[agent];
        if (table.size() == 1 || (is_abandoned && played.empty())) {
          row.rests += table.size() == 1 || !rulings_->is_absent(agent) ? 1 : 0;
          continue;
        }
        for (const int other : without(table, agent)) {
          ++row.met[other];
        }
        row.walkovers += walkovers_of(agent, table, {number, pairing}, games_, results, *rulings_);
      }
      for (const Played& game : played) {
        for (std::size_t seat = 0; seat < game.seats.size(); ++seat) {
          Row& row = rows_.at(game.seats[seat].agent);
          row.points = tidy_points(row.points + game.points(seat));
          ++row.games;
          row.forfeits += game.seats[seat].verdict == Verdict::ok ? 0 : 1;
        }
      }
      if (!is_abandoned &&
          missing_games(table, {number, pairing}, games_, results, *rulings_) > 0) {
        is_complete = false;
      }
    }
    return is_complete;
  }

  /// The next round, with the byes last.
  [[nodiscard]] Round pair() const {
    std::vector<int> order = rulings_->present();
    std::vector<std::pair<double, double>> sort_keys;
    for (int agent = 0; std::cmp_less(agent, rows_.size()); ++agent) {
      sort_keys.emplace_back(points(agent), buchholz(agent));
    }
    if (std::ssize(order) < seats_) {
      return {};
    }
    std::ranges::stable_sort(order, std::greater{}, [&](int agent) { return sort_keys[agent]; });
    Round resting;
    while (order.size() % seats_ != 0) {
      std::erase(order, resting.emplace_back(1, choose_bye(order))[0]);
    }
    Round round = seats_ == 2 ? fill_pairs(order) : fill_tables(order);
    round.insert(round.end(), resting.begin(), resting.end());
    return round;
  }

  [[nodiscard]] Placing placing(int agent) const {
    return {free_points(agent), buchholz(agent), byes(agent),
            can_play(agent) ? rows_[agent].walkovers : 0};
  }

 private:
  struct Row {
    double points = 0;  ///< From games that were played.
    int games = 0;
    int forfeits = 0;
    int rests = 0;  ///< Rounds without an opponent.
    int walkovers = 0;
    std::map<int, int> met;  ///< How often, by opponent.
  };

  [[nodiscard]] bool can_play(int agent) const {
    const Row& row = rows_[agent];
    return forfeits_earn_ || (rulings_->entrants()[agent].failure.empty() &&
                              (row.games == 0 || row.forfeits < row.games));
  }
  [[nodiscard]] int byes(int agent) const { return can_play(agent) ? rows_[agent].rests : 0; }
  [[nodiscard]] double free_points(int agent) const {
    const int games = can_play(agent) ? rows_[agent].rests * games_ + rows_[agent].walkovers : 0;
    return seats_ == 2 ? games : games / 2.0;
  }
  [[nodiscard]] double points(int agent) const {
    return tidy_points(rows_[agent].points + free_points(agent));
  }
  /// The sum, over the rounds, of its opponents' mean points. A bye counts as meeting equals.
  [[nodiscard]] double buchholz(int agent) const {
    double sum = 0;
    for (const auto& [other, times] : rows_.at(agent).met) {
      sum += times * points(other);
    }
    // Rounded, so that equal sums are equal in whatever order they were made.
    return std::round((sum / (seats_ - 1) + byes(agent) * points(agent)) * 1e6) / 1e6;
  }

  [[nodiscard]] int meetings(int agent, const Lineup& others) const {
    const std::map<int, int>& met = rows_[agent].met;
    return std::accumulate(others.begin(), others.end(), 0, [&](int sum, int other) {
      return sum + (met.contains(other) ? met.at(other) : 0);
    });
  }

  /// The most pairs among `agents` that can be made with no rematch.
  [[nodiscard]] std::size_t max_new_pairs(const std::vector<int>& agents) const {
    // If each may still meet half of the others, a cycle runs through them all (Dirac's theorem).
    if (std::ranges::all_of(
            agents,
            [&](int agent) { return 2 * (rows_[agent].met.size() + 1) <= agents.size(); }) ||
        nearest_pairs(agents)) {
      return agents.size() / 2;
    }
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> unmet(agents.size());
    for (std::size_t i = 0; i < agents.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (!rows_[agents[i]].met.contains(agents[j])) {
          boost::add_edge(i, j, unmet);
        }
      }
    }
    std::vector<std::size_t> mates(agents.size());
    boost::edmonds_maximum_cardinality_matching(unmet, mates.data());
    return boost::matching_size(unmet, mates.data());
  }

  /// Gives each agent the nearest that it has not met, without looking ahead. Nothing if that
  /// leaves two that have met.
  [[nodiscard]] std::optional<Round> nearest_pairs(std::vector<int> order) const {
    Round round;
    std::ranges::reverse(order);
    while (order.size() > 1) {
      const int top = order.back();
      order.pop_back();
      const auto partner = std::ranges::find_if(
          order.rbegin(), order.rend(), [&](int other) { return !rows_[top].met.contains(other); });
      if (partner == order.rend()) {
        return std::nullopt;
      }
      round.push_back({top, *partner});
      order.erase(std::next(partner).base());
    }
    return round;
  }

  [[nodiscard]] int choose_bye(const std::vector<int>& order) const {
    const auto bye_priority = [&](int agent) {
      return std::pair(!can_play(agent), rows_[agent].rests);
    };
    int chosen = *std::ranges::min_element(order.rbegin(), order.rend(), {}, bye_priority);
    std::size_t best = 0;
    for (auto agent = order.rbegin();
         seats_ == 2 && agent != order.rend() && best < order.size() / 2; ++agent) {
      if (const std::size_t pairs = bye_priority(*agent) == bye_priority(chosen)
                                        ? max_new_pairs(without(order, *agent))
                                        : 0;
          pairs > best) {
        chosen = *agent;
        best = pairs;
      }
    }
    return chosen;
  }

  [[nodiscard]] Round fill_pairs(std::vector<int> order) const {
    if (std::optional<Round> nearest = nearest_pairs(order)) {
      return std::move(*nearest);
    }
    Round round;
    std::vector<int> met_all;  // These have met everyone who was left for them.
    for (std::size_t possible = max_new_pairs(order); !order.empty();) {
      const int top = order.front();
      order.erase(order.begin());
      const auto partner = std::ranges::find_if(order, [&](int other) {
        return !rows_[top].met.contains(other) &&
               max_new_pairs(without(order, other)) + 1 == possible;
      });
      if (partner == order.end()) {
        met_all.push_back(top);
      } else {
        round.push_back({top, *partner});
        order.erase(partner);
        --possible;
      }
    }
    for (std::size_t i = 0; i < met_all.size(); i += 2) {
      round.push_back({met_all[i], met_all.at(i + 1)});
    }
    return round;
  }

  [[nodiscard]] Round fill_tables(std::vector<int> order) const {
    Round round;
    while (!order.empty()) {
      for (Lineup& table = round.emplace_back(); std::ssize(table) < seats_;) {
        const auto near = std::span(order).first(std::min(order.size(), std::size_t{3} * seats_));
        table.push_back(
            std::ranges::min(near, {}, [&](int each) { return meetings(each, table); }));
        std::erase(order, table.back());
      }
    }
    return round;
  }

  const Rulings* rulings_;
  int seats_;
  int games_;
  bool forfeits_earn_;
  std::vector<Row> rows_;
};

class SwissPairer final : public Pairer {
 public:
  SwissPairer(const TournamentPlan& plan, const Rulings& rulings)
      : plan_(&plan), rulings_(&rulings), table_(plan, rulings, plan.games) {
    if (plan.deciding_games < plan.games) {
      deciding_.emplace(plan, rulings, plan.deciding_games);
    }
  }

  [[nodiscard]] Round pair() const override {
    return rounds_ < plan_->rounds ? (deciding_ ? *deciding_ : table_).pair() : Round();
  }

  bool record(const Round& round, const Results& results) override {
    const bool is_complete = table_.record(round, results, ++rounds_);
    return deciding_ ? deciding_->record(round, results, rounds_) : is_complete;
  }

  [[nodiscard]] FormatSummary summary() const override {
    FormatSummary summary{.further_rounds = std::max(0, plan_->rounds - rounds_)};
    for (int agent = 0; std::cmp_less(agent, plan_->entrants.size()); ++agent) {
      summary.placings.push_back(table_.placing(agent));
    }
    summary.further_pairings =
        std::ssize(rulings_->present()) / plan_->seats() * summary.further_rounds;
    return summary;
  }

 private:
  const TournamentPlan* plan_;
  const Rulings* rulings_;
  Swiss table_;
  /// If --games was raised later, pairings still depend only on the games that were first planned.
  std::optional<Swiss> deciding_;
  int rounds_ = 0;
};

}  // namespace

int walkovers_of(int agent, const Lineup& table, Slot slot, int games, const Results& results,
                 const Rulings& rulings) {
  if (!rulings.any_absent(table) || rulings.is_absent(agent)) {
    return 0;
  }
  const bool has_begun = !games_of(results, slot.round, slot.pairing, games).empty();
  return has_begun ? missing_games(table, slot, games, results, rulings) : games;
}

std::unique_ptr<Pairer> make_swiss(const TournamentPlan& plan, const Rulings& rulings) {
  return std::make_unique<SwissPairer>(plan, rulings);
}

}  // namespace agon::judge::tournament

#include "judge/event/tournament/formats/knockout.hpp"

#include <array>

namespace agon::judge::tournament {
namespace {

constexpr int kNobody = -1;

/// Where one agent of a tie comes from.
struct Feed {
  int agent = kNobody;  ///< In the first round.
  int node = kNobody;   ///< Otherwise, an earlier tie.
  int place = 0;        ///< 0 for the winner of that tie, and 1 for its loser.
};

/// Where a tie is in the bracket.
struct Node {
  int round = 1;
  std::array<Feed, 2> feeds;
  Tie::Part part = Tie::Part::main;
  bool loser_is_out = true;
};

class Bracket final : public Pairer {
 public:
  Bracket(const TournamentPlan& plan, const Rulings& rulings) : plan_(&plan), rulings_(&rulings) {
    const std::vector<int> seeds = seeding_of(plan);
    std::vector<int> order{0};
    for (int size = 2; size < 2 * std::ssize(seeds); size *= 2) {
      std::vector<int> doubled;
      for (const int seed : order) {
        doubled.insert(doubled.end(), {seed, size - 1 - seed});
      }
      order = std::move(doubled);
    }
    const auto feed_of = [&](int seed) {
      return Feed{.agent = seed < std::ssize(seeds) ? seeds[seed] : kNobody};
    };
    lay_out(list_of(order, feed_of), plan.format == Format::double_knockout);
    ties_.resize(nodes_.size());
  }

  [[nodiscard]] Round pair() const override {
    if (is_decided() && ties_[final_].is_over) {
      return {};
    }
    return list_of(nodes_in(rounds_ + 1), [this](int node) { return lineup_at(node, ties_); });
  }

  bool record(const Round& round, const Results& results) override {
    const std::vector<int> nodes = nodes_in(++rounds_);
    if (nodes.size() != round.size()) {
      throw InputError(fmt::format("the pairings of round {} do not fit the bracket", rounds_));
    }
    bool is_complete = true;
    for (int pairing = 0; const int node : nodes) {
      const Lineup& agents = round[pairing];
      follow_record(node, agents);
      ties_[node] = tie_of(agents, 1, {rounds_, pairing++}, results, *plan_, *rulings_);
      ties_[node].part = nodes_[node].part;
      is_complete = is_complete && ties_[node].is_over;
    }
    return is_complete;
  }

  [[nodiscard]] FormatSummary summary() const override {
    FormatSummary summary{.placings = std::vector<Placing>(plan_->entrants.size())};
    for (int round = 1; round <= rounds_; ++round) {
      summary.bracket.emplace_back();
      for (const int node : nodes_in(round)) {
        if (!ties_[node].agents.empty()) {
          summary.bracket.back().push_back(ties_[node]);
          place_agents(node, summary.placings);
        }
      }
    }
    // The ties still to come are counted as if the first agent of each won it.
    std::vector<Tie> ties = ties_;
    for (int round = rounds_ + 1; !is_decided() && round <= std::max(rounds_ + 1, last_sure_round_);
         ++round) {
      for (const int node : nodes_in(round)) {
        const Lineup agents = ties[node].order = lineup_at(node, ties);
        const bool is_played = agents.size() == 2 && !rulings_->any_absent(agents);
        std::ranges::stable_partition(ties[node].order,
                                      [&](int agent) { return !rulings_->is_absent(agent); });
        summary.further_pairings += is_played ? 1 : 0;
        summary.further_rounds = round - rounds_;
      }
    }
    return summary;
  }

 private:
  /// Adds a tie for each two neighbours, and returns the feeds of the winners.
  std::vector<Feed> add_ties(const std::vector<Feed>& feeds, int round, Tie::Part part,
                             bool loser_is_out) {
    std::vector<Feed> winners;
    for (std::size_t i = 0; i < feeds.size(); i += 2) {
      winners.push_back({.node = static_cast<int>(nodes_.size())});
      nodes_.push_back({round, {feeds[i], feeds[i + 1]}, part, loser_is_out});
    }
    return winners;
  }

  void lay_out(std::vector<Feed> winners, bool is_double) {
    std::vector<Feed> losers;
    int round = 0;
    while (winners.size() > 1) {
      winners = add_ties(winners, ++round, Tie::Part::main, !is_double);
      std::vector<Feed> beaten;
      for (const Feed& feed : is_double ? winners : std::vector<Feed>()) {
        beaten.push_back({.node = feed.node, .place = 1});
      }
      if (losers.empty()) {
        losers = beaten;
        continue;
      }
      // In even rounds, the new losers join the losers' bracket in reverse order. This delays
      // rematches.
      if (round % 2 == 0) {
        std::ranges::reverse(beaten);
      }
      std::vector<Feed> mixed;
      for (std::size_t i = 0;
           const Feed& survivor : add_ties(losers, 2 * round - 2, Tie::Part::losers, true)) {
        mixed.insert(mixed.end(), {beaten[i++], survivor});
      }
      losers = add_ties(mixed, 2 * round - 1, Tie::Part::losers, true);
    }
    last_sure_round_ = is_double ? 2 * round : round;
    if (is_double) {
      final_ = add_ties({winners[0], losers[0]}, 2 * round, Tie::Part::final, false)[0].node;
      add_ties({{.node = final_, .place = 1}, {.node = final_}}, 2 * round + 1, Tie::Part::final,
               true);
    }
  }

  [[nodiscard]] std::vector<int> nodes_in(int round) const {
    std::vector<int> found;
    for (int node = 0; std::cmp_less(node, nodes_.size()); ++node) {
      if (nodes_[node].round == round) {
        found.push_back(node);
      }
    }
    return found;
  }

  static int agent_of(const Feed& feed, const std::vector<Tie>& ties) {
    if (feed.node == kNobody) {
      return feed.agent;
    }
    const std::vector<int>& order = ties[feed.node].order;
    return feed.place < std::ssize(order) ? order[feed.place] : kNobody;
  }

  [[nodiscard]] Lineup lineup_at(int node, const std::vector<Tie>& ties) const {
    Lineup agents;
    for (const Feed& feed : nodes_[node].feeds) {
      if (const int agent = agent_of(feed, ties); agent != kNobody) {
        agents.push_back(agent);
      }
    }
    return agents;
  }

  /// Whether the first final of a double knockout is paired, and so far calls for no second one.
  [[nodiscard]] bool is_decided() const {
    if (final_ == kNobody || rounds_ != nodes_[final_].round) {
      return false;
    }
    const Tie& tie = ties_[final_];
    return !tie.is_over || tie.order == tie.agents || rulings_->is_absent(tie.order.back());
  }

  /// Makes the ties that feed `node` agree with its recorded `agents`, even if their logs now give
  /// other winners.
  void follow_record(int node, const Lineup& agents) {
    for (std::size_t side = 0; const Feed& feed : nodes_[node].feeds) {
      const int expected = agent_of(feed, ties_);
      const int recorded = expected != kNobody && side < agents.size() ? agents[side++] : kNobody;
      if (feed.node == kNobody || recorded == kNobody) {
        continue;
      }
      Tie& tie = ties_[feed.node];
      if ((recorded != expected || !tie.is_over) && tie.decided_by != Tie::DecidedBy::walkover) {
        tie.decided_by = Tie::DecidedBy::record;
        tie.is_over = true;
      }
      if (recorded != expected) {
        std::ranges::reverse(tie.order);
      }
    }
  }

  void place_agents(int node, std::vector<Placing>& placings) const {
    const Tie& tie = ties_[node];
    const int round = nodes_[node].round;
    placings[tie.agents[0]].byes += tie.agents.size() == 1 ? 1 : 0;
    for (const int agent : tie.agents) {
      const bool can_be_out = nodes_[node].loser_is_out || (node == final_ && is_decided());
      const bool is_out = tie.is_over && agent != tie.winner() && can_be_out;
      placings[agent].rounds_survived = tie.is_over && !is_out ? round : round - 1;
      if (final_ != kNobody && !is_out) {
        // An agent that waits for the other bracket survives those rounds too.
        placings[agent].rounds_survived = std::max(placings[agent].rounds_survived, rounds_ - 1);
      }
      // An agent stands by the ties that it may still lose.
      const bool is_unbeaten = (!tie.is_over || agent == tie.winner()) &&
                               tie.part != Tie::Part::losers &&
                               (round == 1 || placings[agent].finish == 2);
      placings[agent].finish = final_ == kNobody || is_out ? 0 : 1 + int{is_unbeaten};
    }
  }

  const TournamentPlan* plan_;
  const Rulings* rulings_;
  std::vector<Node> nodes_;
  int final_ = kNobody;      ///< In a double knockout, the node of the first final.
  int last_sure_round_ = 0;  ///< Only a second final can come after it.
  std::vector<Tie> ties_;    ///< By node.
  int rounds_ = 0;
};

}  // namespace

std::unique_ptr<Pairer> make_bracket(const TournamentPlan& plan, const Rulings& rulings) {
  return std::make_unique<Bracket>(plan, rulings);
}

}  // namespace agon::judge::tournament

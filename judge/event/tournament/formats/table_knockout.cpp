#include "judge/event/tournament/formats/knockout.hpp"

namespace agon::judge::tournament {
namespace {

/// How one round narrows the field.
struct Cut {
  int tables = 1;
  int leaving = 0;  ///< Agents that go out, over all tables.
};

Cut cut_for(int agents, int seats) {
  if (agents <= seats) {
    return {1, seats - 1};
  }
  int advancing = seats / 2;
  while (seats % advancing != 0) {
    --advancing;
  }
  // The aim is a field that fills its tables in every later round.
  int aim = seats;
  while (aim * (seats / advancing) < agents) {
    aim *= seats / advancing;
  }
  const int per_table = seats - advancing;
  const int tables = std::min((agents - aim + per_table - 1) / per_table, agents / seats);
  return {tables, std::min(agents - aim, tables * per_table)};
}

class TableKnockout final : public Pairer {
 public:
  TableKnockout(const TournamentPlan& plan, const Rulings& rulings)
      : plan_(&plan), rulings_(&rulings) {}

  [[nodiscard]] Round pair() const override {
    const std::vector<int> field = next_field();
    const int seats = plan_->seats();
    if (field.empty()) {
      return {};
    }
    const int tables = cut_for(static_cast<int>(field.size()), seats).tables;
    const int byes = static_cast<int>(field.size()) - tables * seats;
    Round round(tables);
    // Seeds are dealt to the tables back and forth, which makes the tables equally strong.
    for (int i = 0; i < tables * seats; ++i) {
      round[i / tables % 2 == 0 ? i % tables : tables - 1 - i % tables].push_back(field[byes + i]);
    }
    for (int i = 0; i < byes; ++i) {
      round.push_back({field[i]});
    }
    return round;
  }

  bool record(const Round& round, const Results& results) override {
    std::set<int> field;
    int tables = 0;
    for (const Lineup& agents : round) {
      field.insert(agents.begin(), agents.end());
      tables += agents.size() > 1 ? 1 : 0;
    }
    if (!rounds_.empty()) {
      follow_record(field);
    }
    const int seats = plan_->seats();
    const int leaving = cut_for(static_cast<int>(field.size()), seats).leaving;
    std::vector<Tie>& ties = rounds_.emplace_back();
    for (const Lineup& agents : round) {
      const auto pairing = static_cast<int>(ties.size());
      const int advancing =
          agents.size() > 1 ? std::max(1, seats - (leaving + pairing) / tables) : 1;
      Tie& tie =
          ties.emplace_back(tie_of(agents, advancing, {static_cast<int>(rounds_.size()), pairing},
                                   results, *plan_, *rulings_));
      // Nobody goes out of a table that could not be played to its end, except those who left.
      if (tie.decided_by == Tie::DecidedBy::walkover) {
        tie.advancing = static_cast<int>(
            std::ranges::count_if(agents, [&](int agent) { return !rulings_->is_absent(agent); }));
      }
    }
    return std::ranges::all_of(ties, &Tie::is_over);
  }

  [[nodiscard]] FormatSummary summary() const override {
    FormatSummary summary{std::vector<Placing>(plan_->entrants.size()), rounds_};
    for (int number = 1; const std::vector<Tie>& ties : rounds_) {
      for (const Tie& tie : ties) {
        for (int place = 0; const int agent : tie.order) {
          Placing& placing = summary.placings[agent];
          placing.byes += tie.agents.size() == 1 ? 1 : 0;
          placing.rounds_survived = tie.is_over && place < tie.advancing ? number : number - 1;
          // Those at the last table are ahead of all others, in the order of their results.
          placing.finish = ties.size() == 1 && tie.is_over
                               ? plan_->seats() - place
                               : int{!tie.is_over || place < tie.advancing};
          ++place;
        }
      }
      ++number;
    }
    for (auto left = static_cast<int>(next_field().size()); left > 1; ++summary.further_rounds) {
      const Cut cut = cut_for(left, plan_->seats());
      summary.further_pairings += cut.tables;
      left -= cut.leaving;
    }
    return summary;
  }

 private:
  /// The agents of the next round, from the best seed down; none if the tournament is over.
  [[nodiscard]] std::vector<int> next_field() const {
    std::vector<int> field = seeding_of(*plan_);
    std::erase_if(field, [&](int agent) { return rulings_->is_absent(agent); });
    const bool had_final = !rounds_.empty() && rounds_.back().size() == 1 &&
                           rounds_.back()[0].decided_by != Tie::DecidedBy::walkover;
    if (had_final || std::ssize(field) < plan_->seats()) {
      return {};
    }
    // By agent: the round in which it went out, and how near it came to going on.
    std::map<int, std::pair<int, int>> out;
    for (int number = 1; const std::vector<Tie>& ties : rounds_) {
      for (const Tie& tie : ties) {
        for (int place = 0; const int agent : tie.order) {
          out.erase(agent);
          if (place++ >= tie.advancing && !rulings_->is_absent(agent)) {
            out[agent] = {number, tie.advancing - place};
          }
        }
      }
      ++number;
    }
    // If agents have left, the best of those who went out fill the last table.
    while (std::ssize(field) - std::ssize(out) < plan_->seats()) {
      out.erase(std::ranges::max_element(out, {}, [](const auto& each) { return each.second; }));
    }
    std::erase_if(field, [&](int agent) { return out.contains(agent); });
    return field;
  }

  /// Makes the last round's ties agree with `field`, the recorded agents of the next round, even if
  /// their logs now give other winners.
  void follow_record(const std::set<int>& field) {
    for (Tie& tie : rounds_.back()) {
      const bool differs = std::ranges::any_of(
          tie.order | std::views::take(tie.advancing),
          [&](int agent) { return !rulings_->is_absent(agent) && !field.contains(agent); });
      if (differs || !tie.is_over) {
        const auto rest = std::ranges::stable_partition(
            tie.order, [&](int agent) { return field.contains(agent); });
        tie.advancing = static_cast<int>(tie.order.size() - rest.size());
        tie.decided_by = Tie::DecidedBy::record;
        tie.is_over = true;
      }
    }
  }

  const TournamentPlan* plan_;
  const Rulings* rulings_;
  std::vector<std::vector<Tie>> rounds_;
};

}  // namespace

std::unique_ptr<Pairer> make_table_knockout(const TournamentPlan& plan, const Rulings& rulings) {
  return std::make_unique<TableKnockout>(plan, rulings);
}

}  // namespace agon::judge::tournament

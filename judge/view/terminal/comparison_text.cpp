#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/process.hpp"
#include "judge/view/terminal/comparison_text.hpp"
#include "judge/view/terminal/table.hpp"

namespace agon::judge {
namespace {

/// The plain estimate where that is finite and has some spread, else a cautious one.
std::pair<stats::EloEstimate, bool> elo_of(const Comparison& comparison) {
  const stats::EloEstimate plain = stats::estimate_elo(comparison.pairs);
  const bool usable =
      std::isfinite(plain.elo) && std::isfinite(plain.elo_error) && plain.elo_error > 0;
  return {usable ? plain : stats::cautious_elo(comparison.pairs), !usable};
}

/// The likelihood of superiority.
double chance_better(const Comparison& comparison, const ComparisonSettings& settings) {
  if (settings.is_duel() && !settings.by_score) {
    return elo_of(comparison).first.los;
  }
  return (settings.table_size() <= 2 ? comparison.advantage : comparison.lead).chance_positive();
}

std::string llr_text(const Comparison& comparison, const ComparisonSettings& settings) {
  return fmt::format("LLR {} ({} to {})", fixed(comparison.llr, 2),
                     fixed(settings.risks.lower(), 2), fixed(settings.risks.upper(), 2));
}

/// The results by seat, and the worst losses. `folder` holds the logs, unless it is empty.
std::string details_text(const Comparison& comparison, const std::string& name,
                         const fs::path& folder) {
  std::string text;
  if (!comparison.by_seat.empty()) {
    Table seats("rll");
    seats.add({"seat", "won-drawn-lost", "margin"});
    for (int seat = 0; const SeatResults& results : comparison.by_seat) {
      seats.add({fmt::to_string(seat++), won_drawn_lost(results),
                 with_error(results.margin.value(), results.margin.error(), 2)});
    }
    text += fmt::format("\n{} by seat:\n{}", name, seats.text("  "));
  }
  if (!comparison.worst_losses.empty()) {
    Table losses("rrlll");
    losses.add({"margin", "seat", "verdict", "seed", folder.empty() ? "" : "log"});
    for (const Loss& loss : comparison.worst_losses) {
      losses.add({number_text(loss.margin), fmt::to_string(loss.seat),
                  std::string(to_string(loss.verdict)), loss.seed,
                  folder.empty() ? "" : (folder / (loss.id + ".jsonl")).string()});
    }
    text += fmt::format("\nThe worst losses of {}:\n{}", name, losses.text("  "));
  }
  return text;
}

std::string undecided_text(const Comparison& comparison, const ComparisonSettings& settings,
                           const fs::path& folder) {
  const std::string start = fmt::format("Undecided after {} games", comparison.games);
  if (comparison.obstacle == Comparison::Obstacle::repeats) {
    return start + ": further games only repeat these. Give more positions";
  }
  if (comparison.obstacle == Comparison::Obstacle::referee) {
    return start + ": the seeds on which the referee failed could change the result";
  }
  if (comparison.games +
          settings.table_size() * (1 + comparison.repeats + comparison.failed_seeds) <=
      settings.max_games) {
    return start + " so far";
  }
  return fmt::format(
      "{}; allow more with --games{}", start,
      folder.empty()
          ? ""
          : fmt::format(", as in: agon resume {} --games {}", printable(shell_quote(folder)),
                        std::min(2 * settings.max_games, kMaxComparedGames)));
}

}  // namespace

std::string progress_text(const Comparison& comparison, const ComparisonSettings& settings) {
  std::vector<std::string> parts;
  if (settings.table_size() > 1) {
    parts.push_back(won_drawn_lost(comparison));
  }
  if (settings.is_duel() && comparison.games > 0) {
    const stats::EloEstimate elo = elo_of(comparison).first;
    parts.push_back("Elo " + with_error(elo.elo, elo.elo_error, 0));
  }
  parts.push_back(llr_text(comparison, settings));
  return join(parts);
}

OrderedJson comparison_json(const Comparison& comparison, const ComparisonSettings& settings) {
  OrderedJson json{{"game", settings.match.game->info().name},
                   {"new", settings.agents[0].name},
                   {"old", settings.agents[1].name},
                   {"decision", stats::to_string(comparison.decision)}};
  const auto add = [&](std::initializer_list<std::pair<const char*, double>> numbers) {
    for (const auto& [name, value] : numbers) {
      json[name] = json_number(value);
    }
  };
  add({{"games", comparison.games},
       {"llr", comparison.llr},
       {"llr_lower", settings.risks.lower()},
       {"llr_upper", settings.risks.upper()}});
  if (settings.table_size() > 1) {
    add({{"wins", comparison.wins}, {"draws", comparison.draws}, {"losses", comparison.losses}});
  }
  if (settings.table_size() > 2) {
    add({{"share", comparison.lead.value() + 0.5}, {"share_error", comparison.lead.error()}});
  }
  const double los = chance_better(comparison, settings);
  if (!settings.is_duel()) {
    add({{"effect", settings.effect}, {"los", los}});
  } else {
    const auto [elo, cautious] = elo_of(comparison);
    json["pentanomial"] = json_list(comparison.pairs, json_number);
    if (!settings.by_score) {
      add({{"elo0", settings.hypotheses.elo0}, {"elo1", settings.hypotheses.elo1}});
    }
    add({{"elo", elo.elo}, {"elo_error", elo.elo_error}, {"los", los}});
    json["cautious"] = cautious;
    json["by"] = settings.by_score ? "score" : "result";
    if (settings.by_score) {
      add({{"effect", settings.effect}});
    }
  }
  add({{"advantage", comparison.advantage.value()},
       {"advantage_error", comparison.advantage.error()}});
  json["mean_scores"] =
      json_list(comparison.scores, [](const auto& mean) { return json_number(mean.value()); });
  json["forfeits"] = comparison.forfeits;
  json["seed"] = settings.match.seed;
  const auto results_json = [](const SeatResults& seat) {
    return OrderedJson{{"wins", seat.wins},
                       {"draws", seat.draws},
                       {"losses", seat.losses},
                       {"margin", json_number(seat.margin.value())},
                       {"margin_error", json_number(seat.margin.error())}};
  };
  json["by_seat"] = json_list(comparison.by_seat, results_json);
  for (int map = 0; const SeatResults& results : comparison.by_map) {
    json["by_map"][settings.match.map_of("", map++).name] = results_json(results);
  }
  json["worst_losses"] = json_list(comparison.worst_losses, [](const Loss& loss) {
    return OrderedJson{{"match", loss.id},
                       {"seed", loss.seed},
                       {"seat", loss.seat},
                       {"margin", json_number(loss.margin)},
                       {"verdict", to_string(loss.verdict)}};
  });
  json["repeats"] = comparison.repeats;
  json["failed_seeds"] = comparison.failed_seeds;
  return json;
}

OrderedJson comparison_standings_json(const ComparisonRecord& record) {
  OrderedJson json = standings_json(record.tournament, standings_of(record.tournament));
  json["format"] = "comparison";
  OrderedJson& test = json["test"] = comparison_json(record.comparison, record.settings);
  test.erase("seed");
  test.erase("worst_losses");
  test.erase("by_map");
  return json;
}

std::string comparison_text(const Comparison& comparison, const ComparisonSettings& settings,
                            const fs::path& folder) {
  const std::array names{printable(settings.agents[0].name), printable(settings.agents[1].name)};
  const std::string margin =
      !settings.tests_elo()
          ? fmt::format("{} standard deviations (--effect)", number_text(settings.effect))
          : fmt::format("{}{} Elo (--elo1)", number_text(settings.hypotheses.elo1),
                        settings.hypotheses.normalized ? " normalized" : "");
  const double lead = comparison.scores[0].value() - comparison.scores[1].value();
  const bool scores_more =
      settings.tests_score() && (settings.match.game->info().higher_is_better ? lead : -lead) > 0;
  const std::array verdicts{
      undecided_text(comparison, settings, folder),
      fmt::format("{} is better than {} ({} games)", names[0], names[1], comparison.games),
      scores_more && comparison.forfeits[0] > comparison.forfeits[1]
          ? fmt::format(
                "{} is not better than {}: it scores more, but forfeits more often ({} games)",
                names[0], names[1], comparison.games)
          : fmt::format("{} is not better than {} by as much as {} ({} games)", names[0], names[1],
                        margin, comparison.games)};
  Table table("ll");
  if (settings.table_size() > 1) {
    table.add({"won-drawn-lost", won_drawn_lost(comparison)});
  }
  if (settings.table_size() > 2) {
    table.add({"share of the others beaten",
               with_error(comparison.lead.value() + 0.5, comparison.lead.error(), 2)});
  } else if (settings.is_duel()) {
    const auto [elo, cautious] = elo_of(comparison);
    table.add({"Elo", with_error(elo.elo, elo.elo_error, 0) +
                          (cautious ? " (cautious: too one-sided or uniform to measure)" : "")});
  }
  table.add({"mean scores", fmt::format("{} against {}", fixed(comparison.scores[0].value(), 2),
                                        fixed(comparison.scores[1].value(), 2))});
  table.add(
      {"better by", with_error(comparison.advantage.value(), comparison.advantage.error(), 2)});
  table.add(
      {"likelihood of superiority", fixed(100 * chance_better(comparison, settings), 1) + '%'});
  table.add({"test", llr_text(comparison, settings)});
  if (comparison.repeats > 0) {
    table.add({"not counted", fmt::format("{} seeds that repeated a game from the same position",
                                          comparison.repeats)});
  }
  if (comparison.failed_seeds > 0) {
    table.add({"not counted",
               fmt::format("{} seeds on which the referee failed", comparison.failed_seeds)});
  }
  for (int map = 0; const SeatResults& results : comparison.by_map) {
    table.add({"on the map " + settings.match.map_of("", map++).name,
               fmt::format("{}, better by {}", won_drawn_lost(results),
                           with_error(results.margin.value(), results.margin.error(), 2))});
  }
  table.add({"seed", settings.match.seed});
  std::string text = fmt::format(
      "{}\n\n{}", verdicts.at(static_cast<std::size_t>(comparison.decision)), table.text("  "));
  for (std::size_t agent = 0; agent < 2; ++agent) {
    if (comparison.forfeits.at(agent) > 0) {
      text += fmt::format("\n{} forfeited {} games. The first:\n{}", names.at(agent),
                          comparison.forfeits.at(agent),
                          indented(comparison.first_forfeit.at(agent), "  "));
    }
  }
  return text + details_text(comparison, names[0], folder);
}

}  // namespace agon::judge

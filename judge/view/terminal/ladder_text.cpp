#include "judge/view/terminal/ladder_text.hpp"
#include "judge/view/terminal/table.hpp"

namespace agon::judge {

std::string ladder_text(const ladder::Ladder& ladder, const ladder::LadderStandings& standings) {
  Table table("rlrrrrrrrl");
  table.add({"rank", "agent", "games", "won-drawn-lost", "Elo", "lead over next", "likely places",
             "mean score", "forfeits", ""});
  for (const int version : standings.order) {
    const tournament::Standing& row = standings.figures[version];
    table.add({fmt::to_string(row.rank), standings.versions[version].name,
               fmt::to_string(row.games), fmt::format("{}-{}-{}", row.wins, row.draws, row.losses),
               with_error(row.rating.elo, row.rating.error, 0),
               with_error(row.lead.value, row.lead.error, 0),
               row.places.best == row.places.worst
                   ? fmt::to_string(row.places.best)
                   : fmt::format("{}-{}", row.places.best, row.places.worst),
               with_error(row.mean_score(), stats::kUnknown, 2), fmt::to_string(row.forfeits),
               join(marks_of(ladder, standings, version))});
  }
  return fmt::format("{}, ladder: {} matches\n\n{}\n  Ranked by Elo{}. ± is a 95% interval.\n",
                     ladder.shown_game()->info().name, standings.matches, table.text("  "),
                     standings.anchor > 0
                         ? ", measured from " + printable(standings.versions[standings.anchor].name)
                         : "");
}

}  // namespace agon::judge

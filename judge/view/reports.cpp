#include "judge/log/audience.hpp"
#include "judge/log/reader.hpp"
#include "judge/platform/locations.hpp"
#include "judge/view/reports.hpp"
#include "judge/view/terminal/standings_text.hpp"
#include "judge/view/terminal/table.hpp"
#include "judge/view/web/timeline.hpp"

#include <agon/threads/parallel.hpp>

namespace agon::judge {
namespace {

using namespace tournament;

constexpr std::size_t kMaxShownOutputBytes = 2000;

/// One agent's side of a match.
struct OwnMatch {
  Slot slot;
  const Played* played = nullptr;
  std::size_t seat = 0;

  [[nodiscard]] const Played::Seat& own() const { return played->seats[seat]; }

  /// Forfeits come first, and then the games in which it was furthest behind.
  [[nodiscard]] std::pair<bool, double> sort_key(bool higher_is_better) const {
    const double sign = higher_is_better ? 1 : -1;
    const Played::Seat& best = *std::ranges::min_element(played->seats, {}, &Played::Seat::rank);
    return {own().verdict == Verdict::ok,
            sign * (own().score - (played->seats.size() > 1 ? best.score : 0))};
  }
};

/// A name that every system takes for a folder.
std::string report_folder_name(const Grade& grade) {
  const bool has_id =
      grade.students.size() == 1 && grade.agent.find(grade.students[0].id) == std::string::npos;
  std::string name(head(printable((has_id ? grade.students[0].id + '-' : "") + grade.agent), 100));
  std::ranges::replace_if(
      name,
      [](unsigned char letter) {
        return letter < 0x80 && std::isalnum(letter) == 0 && letter != '-';
      },
      '_');
  return name;
}

std::string forfeit_text(const fs::path& log, const OwnMatch& match) {
  LogReader reader(log);
  std::string detail;
  std::string output;
  while (const auto record = reader.next()) {
    if (const auto* printed = std::get_if<OutputRecord>(&*record)) {
      output = std::string(tail(output.append(printed->text), kMaxShownOutputBytes));
    } else if (const auto* result = std::get_if<ResultRecord>(&*record)) {
      detail = result->seats.at(match.seat).detail;
    }
  }
  return fmt::format(
      "\n  {}: {}\n{}{}", match.slot.id(), agon::to_string(match.own().verdict),
      indented(detail, "    "),
      output.empty() ? "" : "    The end of its output:\n" + indented(output, "      "));
}

std::string matches_text(const TournamentPlan& plan, const std::vector<OwnMatch>& matches) {
  Table table("llrrll");
  table.add({"match", "against", "rank", "score", "their scores", ""});
  for (const OwnMatch& match : matches) {
    std::vector<std::string> names;
    std::vector<std::string> scores;
    for (const Played::Seat& seat : match.played->seats) {
      if (&seat != &match.own()) {
        names.push_back(plan.entrants[seat.agent].name);
        scores.push_back(number_text(seat.score));
      }
    }
    table.add({match.slot.id(), join(names), fmt::to_string(match.own().rank),
               number_text(match.own().score), join(scores),
               match.own().verdict == Verdict::ok
                   ? ""
                   : std::string(agon::to_string(match.own().verdict))});
  }
  return table.text("  ");
}

/// Writes the logs and pages of one stage into `folder`, and returns that stage's part of the
/// report.
std::string report_stage(const Record& record, const std::string& name,
                         std::vector<OwnMatch> matches, const fs::path& folder, int pages) {
  const TournamentPlan& plan = record.plan();
  const auto copy_of = [&](const OwnMatch& match) {
    return folder / "logs" / (match.slot.id() + ".jsonl");
  };
  std::string text = "\nMatches\n" + matches_text(plan, matches);
  const Audience owner{{name}};
  std::string forfeits;
  for (const OwnMatch& match : matches) {
    copy_for(owner, record.folder().log(match.slot), copy_of(match));
    forfeits += match.own().verdict == Verdict::ok ? "" : forfeit_text(copy_of(match), match);
  }
  text += forfeits.empty() ? "" : "\nForfeits\n" + forfeits;
  std::ranges::stable_sort(matches, {}, [&](const OwnMatch& match) {
    return match.sort_key(plan.game().higher_is_better);
  });
  for (const OwnMatch& match : matches | std::views::take(pages)) {
    const GamePtr game = match.played->rules == rules_of(plan.match.game->hash())
                             ? plan.match.game
                             : game_of_log(record.folder().log(match.slot));
    const std::string page =
        web::replay_page(*game, record.folder().log(match.slot), {.audience = owner});
    const fs::path path = folder / "replays" / (match.slot.id() + ".html");
    write_all(create_file(path, /*overwrite=*/false), page, path);
  }
  return text;
}

std::string report_heading(const Grade& grade, std::size_t entrants) {
  std::string text = fmt::format("Report for {}\n", printable(grade.agent));
  for (const Student& student : grade.students) {
    text += indented(trim(join({student.id, student.name, student.group}, "  ")), "  ");
  }
  const Standing& row = grade.row;
  text += grade.rank == 0
              ? "\nIt is disqualified.\n"
              : fmt::format("\nRank {} of {}. Games: {}. Forfeits: {}. Mean score: {}.\n",
                            grade.rank, entrants, row.games, row.forfeits,
                            with_error(row.mean_score(), row.score.error(), 2));
  return text +
         "\nThe folder logs has each match with this agent's own output. The folder replays has "
         "pages for its\n"
         "forfeits and its worst games. For any other match: agon replay LOG --html page.html\n";
}

}  // namespace

std::vector<std::string> write_reports(const Grades& grades, const std::vector<Record>& stages,
                                       const fs::path& out, int pages) {
  // By stage and name. A disqualified agent gets its matches too, since it may dispute that.
  std::vector<std::map<std::string, std::vector<OwnMatch>>> matches(stages.size());
  for (std::size_t stage = 0; stage < stages.size(); ++stage) {
    const Tournament& tournament = stages[stage].tournament();
    for (const auto& [slot, played] : stages[stage].logs()) {
      for (std::size_t seat = 0; seat < played.seats.size(); ++seat) {
        const int agent = played.seats[seat].agent;
        if (tournament.results.contains(slot) || tournament.rulings.is_disqualified(agent)) {
          matches[stage][tournament.plan.entrants[agent].name].push_back({slot, &played, seat});
        }
      }
    }
  }
  std::vector<std::string> folders;
  for (std::set<std::string> taken; const Grade& grade : grades.entrants) {
    std::string& name = folders.emplace_back(report_folder_name(grade));
    while (!taken.insert(lower_case(name)).second) {
      name += '_';
    }
  }
  parallel_for(static_cast<int>(folders.size()), host_cores(), [&](int i) {
    const Grade& grade = grades.entrants[i];
    std::string text = report_heading(grade, grades.entrants.size());
    for (std::size_t stage = 0; stage <= grade.stage; ++stage) {
      const Record& record = stages[stage];
      const std::string inner = stages.size() > 1 ? record.folder().path().filename() : "";
      const Rulings& rulings = record.tournament().rulings;
      const auto entrant = std::ranges::find(rulings.entrants(), grade.agent, &Entrant::name);
      text += inner.empty() ? "" : fmt::format("\n== Stage {} ==\n", inner);
      if (entrant != rulings.entrants().end() && !entrant->failure.empty()) {
        text += "\nIt could not be built:\n" + indented(entrant->failure, "  ");
      }
      text += amendments_text(rulings);
      if (const auto own = matches[stage].find(grade.agent); own != matches[stage].end()) {
        text += report_stage(record, grade.agent, own->second, out / folders[i] / inner, pages);
      }
    }
    write_file(out / folders[i] / "report.txt", text, /*overwrite=*/false);
  });
  return folders;
}

}  // namespace agon::judge

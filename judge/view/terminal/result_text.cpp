#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/terminal/result_text.hpp"
#include "judge/view/terminal/table.hpp"

#include <iostream>

namespace agon::judge {
namespace {

std::string headline(const ResultRecord& result) {
  std::vector<std::string> first;
  for (const SeatResult& seat : result.seats) {
    if (seat.rank == 1 && seat.verdict == Verdict::ok) {
      first.push_back(printable(seat.agent));
    }
  }
  if (result.seats.size() == 1) {
    return fmt::format("{}{}{}", printable(result.seats[0].agent),
                       first.empty() ? " forfeits with " : " scores ",
                       number_text(result.seats[0].score));
  }
  if (first.empty()) {
    return "Every seat forfeits";
  }
  return first.size() == 1 ? first[0] + " wins" : join(first, " and ") + " draw";
}

}  // namespace

std::string result_text(const ResultRecord& result, const std::string& variant) {
  Table table("rlrlrr");
  table.add({"rank", "agent", "score", "verdict", "thinking", "longest move"});
  std::string details;
  std::vector<SeatResult> best_first = result.seats;
  std::ranges::stable_sort(best_first, {}, &SeatResult::rank);
  for (const SeatResult& seat : best_first) {
    table.add({fmt::to_string(seat.rank), seat.agent, number_text(seat.score),
               fmt::to_string(to_string(seat.verdict)), fixed(seat.think_ms, 1) + " ms",
               fixed(seat.max_move_ms, 1) + " ms"});
    if (seat.verdict != Verdict::ok) {
      details += fmt::format("\n{}: {}\n{}", printable(seat.agent), to_string(seat.verdict),
                             indented(seat.detail, "  "));
    }
  }
  return fmt::format("{} ({}, seed {}, {}{})\n\n{}{}", headline(result),
                     printable(result.game + (variant.empty() ? "" : ", " + variant)),
                     printable(result.seed), result.turns, result.turns == 1 ? " move" : " moves",
                     table.text("  "), details);
}

std::string score_line(const std::vector<std::string>& names, const std::vector<double>& scores) {
  std::vector<std::string> parts;
  parts.reserve(names.size());
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    parts.push_back(fmt::format("{} {}", printable(names[seat]), number_text(scores.at(seat))));
  }
  return join(parts);
}

std::string play_line(const Play& play, const HeaderRecord& header, Presenter& presenter) {
  if (const auto* move = std::get_if<MoveRecord>(&play)) {
    return printable(fmt::format("{}: {}, {}{}, {} ms", header.agents.at(move->seat).name,
                                 presenter.describe(move->seat, move->action),
                                 move->reward < 0 ? "" : "+", number_text(move->reward),
                                 fixed(move->ms, 1)));
  }
  const auto& forfeit = std::get<ForfeitRecord>(play);
  return printable(fmt::format("{} forfeits: {}", header.agents.at(forfeit.seat).name,
                               to_string(forfeit.verdict)));
}

std::string conditions_line(const HeaderRecord& header) {
  std::vector<std::string> notes;
  for (const AgentRecord& agent : header.agents) {
    if (const auto marks = marks_of(agent); !marks.empty()) {
      notes.push_back(fmt::format("{} was {}", printable(agent.name), join(marks, " and ")));
    }
  }
  return notes.empty() ? "" : join(notes, "; ") + ".\n";
}

void print_result(const ResultRecord& result, const fs::path& log, bool json,
                  const std::string& variant) {
  if (json) {
    std::cout << to_line(result) << std::flush;
    report::info("Log: " + log.string());
  } else {
    std::cout << result_text(result, variant) << "\nWatch it: agon replay "
              << printable(shell_quote(log)) << '\n';
  }
}

}  // namespace agon::judge

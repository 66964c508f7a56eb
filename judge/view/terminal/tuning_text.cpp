#include "judge/platform/process.hpp"
#include "judge/view/terminal/table.hpp"
#include "judge/view/terminal/tuning_text.hpp"

namespace agon::judge {
namespace {

std::string check_text(const tune::Check& check, const tune::TuningSettings& settings) {
  if (check.advantage.count() == 0) {
    return "Not checked on fresh seeds.\n";
  }
  const std::string decision = check.decision();
  Table table("ll");
  table.add({"mean scores", fmt::format("{} against {}", fixed(check.scores[0].value(), 2),
                                        fixed(check.scores[1].value(), 2))});
  table.add({"better by", with_error(check.advantage.value(), check.advantage.error(), 2) +
                              (settings.by_result ? " (wins less losses, a game)" : "")});
  if (check.forfeits != std::array{0, 0}) {
    table.add({"forfeits", fmt::format("{} against {}", check.forfeits[0], check.forfeits[1])});
  }
  return fmt::format(
      "On {} fresh seeds, the tuned values are {} than the start:\n{}", check.advantage.count(),
      decision == "undecided" ? "not clearly better or worse" : decision, table.text("  "));
}

}  // namespace

std::string tuning_text(const tune::Tuning& tuning, const tune::TuningSettings& settings) {
  Table table("lrrl");
  table.add({"parameter", "start", "tuned", "range"});
  for (std::size_t i = 0; i < settings.parameters.size(); ++i) {
    const tune::Parameter& each = settings.parameters[i];
    table.add({each.name, number_text(each.start), number_text(tuning.history.back()[i]),
               fmt::format("{} to {}", number_text(each.min), number_text(each.max))});
  }
  const Agent& agent = settings.agents.front();
  const Command words = tuned_words(tuning, settings);
  const std::string usage = agent.kind == Agent::Kind::reference
                                ? fmt::format("The tuned agent: {}:{}",
                                              agent.source.filename().string(), join(words, ","))
                                : "The tuned arguments: " + shell_line(words);
  return fmt::format("{}{} games\n\n{}\n{}\n{}\n", settings.is_solo() ? "CMA-ES, " : "SPSA, ",
                     (tuning.history.size() - 1) * settings.games_a_round(), table.text("  "),
                     check_text(tuning.check, settings), printable(usage));
}

}  // namespace agon::judge

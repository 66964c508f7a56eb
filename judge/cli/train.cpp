#include "judge/cli/commands.hpp"
#include "judge/cli/train.hpp"
#include "judge/host/report.hpp"
#include "judge/referee/catalog.hpp"

#include <agon/protocol/text.hpp>

#include <iostream>

namespace agon::cli {

void TrainFlags::add_to(Parser& command) {
  command
      .text("--out", "DIR", out,
            cat("Where to write the files (default: ", game, '-', method, "/)"))
      .flag("--force", force, "Start afresh, and replace the files there")
      .text("--seed", "S", typed_seed, "The same seed gives the same outcome (default: 1)")
      .texts("-o,--option", "KEY=VALUE", options, "A game option")
      .flag("--json", json, "Print the outcome as JSON");
}

std::uint64_t TrainFlags::seed() const {
  const auto number = parse_number<std::uint64_t>(typed_seed.value_or("1"));
  if (!number) {
    throw InputError(cat("--seed must be a whole number from 0 to ", UINT64_MAX, ", not ",
                         excerpt(*typed_seed)));
  }
  return *number;
}

Json TrainFlags::game_options(const Assignments& defaults) const {
  Assignments given = parse_assignments(options);
  given.insert(defaults.begin(), defaults.end());
  return find_game(game)->resolve_options(given);
}

int TrainFlags::run(
    const std::function<TrainingSummary(const OutputFolder&, const Progress&)>& train) const {
  const TrainingSummary summary = train(OutputFolder(out.value_or(game + '-' + method), force),
                                        report::is_live() ? report::status : report::info);
  report::status("");
  std::cout << (json ? summary.json : summary.text);
  return 0;
}

void add_train(Parser& parser) {
  Parser train = parser.command("train", "Learn weights or a policy for a reference agent");
  add_train_tetris(train);
  add_train_blackjack(train);
  add_train_dqn(train);
  train.examples({"agon train floodit dqn", "agon train tetris segmented",
                  "agon train blackjack mc-es --out learned"});
}

}  // namespace agon::cli

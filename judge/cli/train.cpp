#include "judge/cli/commands.hpp"
#include "judge/cli/train.hpp"
#include "judge/game/catalog.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"

#include <iostream>

namespace agon::judge::cli {

namespace {

struct TrainingFolder final : OutputFolder {
  TrainingFolder(const fs::path& folder, bool force) : OutputFolder(folder.string(), force) {
    // Find out now, and not after hours of training, whether files can be written there.
    const fs::path probe = folder / ".agon-trial";
    try {
      create_file(probe, /*overwrite=*/true);
    } catch (const InputError& error) {
      throw InputError(fmt::format("cannot write to the folder {} ({}). Choose another with --out",
                                   excerpt(folder.string()), error.what()));
    }
    fs::remove(probe);
  }

  void write(std::string_view name, std::string_view text) const override {
    remove_part_files(path(name));
    write_file(path(name), text, /*overwrite=*/true);
  }

  [[nodiscard]] std::string match_command(std::string_view game, std::string_view agent,
                                          const std::string& file) const override {
    return fmt::format("agon match {} {}", game,
                       printable(shell_quote(fmt::format("{}:file={}", agent, file))));
  }
};

}  // namespace

std::uint64_t TrainFlags::seed() const {
  const auto number = parse_number<std::uint64_t>(typed_seed.value_or("1"));
  if (!number) {
    throw InputError(fmt::format("--seed must be a whole number from 0 to {}, not {}", UINT64_MAX,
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
  const TrainingSummary summary = train(TrainingFolder(out.value_or(game + '-' + method), force),
                                        report::is_live() ? report::status : report::info);
  report::status("");
  std::cout << (json ? summary.json : summary.text);
  return 0;
}

const Subcommand kTrainCommand("train", "Learn weights or a policy for a reference agent",
                               {"agon train floodit dqn", "agon train tetris segmented",
                                "agon train blackjack mc-es --out learned"},
                               {tetris_training(), blackjack_training(),
                                network_training("elimination",
                                                 "A network that values swaps, by self-play"),
                                network_training("floodit", "A network that values boards")});

}  // namespace agon::judge::cli

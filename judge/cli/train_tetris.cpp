#include "agents/training/tetris.hpp"
#include "judge/cli/train.hpp"
#include "judge/platform/locations.hpp"

namespace agon::judge::cli {
namespace {

constexpr int kUsualGames = 12;

struct TetrisArguments {
  TrainFlags flags;
  std::optional<int> threads;
  std::optional<int> population;
  std::optional<int> generations;
  std::optional<int> games;
  StretchRules rules;

  void add_to(Parser& command, const std::string& generations_help) {
    const TetrisTraining usual;
    command
        .integer("--population", population, 2, 100'000,
                 fmt::format("Sets of weights in a generation (default: {})", usual.population))
        .integer("--generations", generations, 1, 1'000'000,
                 fmt::format("{} (default: {})", generations_help, usual.generations))
        .integer("-j,--jobs", threads, 1, 1024, "Threads (default: one a core)");
    flags.add_to(command);
  }

  [[nodiscard]] TetrisTraining training(const Assignments& default_options) const {
    const TetrisTraining usual;
    return {.game = Tetris::Codec::read_options(flags.game_options(default_options)),
            .seed = flags.seed(),
            .threads = threads.value_or(host_cores()),
            .population = population.value_or(usual.population),
            .generations = generations.value_or(usual.generations)};
  }
};

int run_genetic(const TetrisArguments& arguments) {
  const TetrisTraining training = arguments.training(Tetris::Codec::info().series_options);
  return arguments.flags.run([&](const OutputFolder& folder, const Progress& progress) {
    return train_genetic(training, arguments.games.value_or(kUsualGames), folder, progress);
  });
}

int run_segmented(const TetrisArguments& arguments) {
  const TetrisTraining training = arguments.training({});
  return arguments.flags.run([&](const OutputFolder& folder, const Progress& progress) {
    return train_segmented(training, arguments.rules, folder, progress);
  });
}

struct NetworkArguments {
  TrainFlags flags{"tetris", "network"};
  NetworkTraining training;
};

int run_network(const NetworkArguments& arguments) {
  if (!arguments.flags.options.empty()) {
    throw InputError("the network learns on random pieces, and takes no -o. Give --pieces instead");
  }
  NetworkTraining training = arguments.training;
  training.seed = arguments.flags.seed();
  return arguments.flags.run([&](const OutputFolder& folder, const Progress& progress) {
    return train_network(training, folder, progress);
  });
}

void add_network(Parser& game) {
  const auto arguments = std::make_shared<NetworkArguments>();
  const NetworkTraining usual;
  Parser command = game.command("network", "The network with which `beam` values boards",
                                [arguments] { return run_network(*arguments); });
  command
      .integer("--pieces", arguments->training.pieces, 100, 1'000'000'000,
               fmt::format("Pieces to play and learn from (default: {})", usual.pieces))
      .integer("--width", arguments->training.width, 10, 10'000,
               fmt::format("Boards in the beam meanwhile (default: {})", usual.width))
      .real("--rate", arguments->training.rate, 0, 10,
            fmt::format("The first step size, which falls to a tenth (default: {})", usual.rate))
      .text("--from", "FILE", arguments->training.from, "Go on from this network");
  arguments->flags.add_to(command);
  command.examples({"agon train tetris network --pieces 100000",
                    "agon match tetris beam:file=tetris-network/network.json,width=500"});
}

}  // namespace

void add_train_tetris(Parser& train) {
  Parser game = train.command("tetris", "Weights for the agents `weighted`, `beam` and `dqn`");
  game.examples({"agon train tetris segmented"});
  add_network(game);
  add_network_method(game, "tetris", "dqn");

  const auto whole = std::make_shared<TetrisArguments>(TetrisArguments{{"tetris", "genetic"}});
  Parser genetic = game.command("genetic", "One set of weights; the same command again resumes",
                                [whole] { return run_genetic(*whole); });
  genetic.integer(
      "--games", whole->games, 1, 100'000,
      fmt::format("Seeded games that judge a set of weights (default: {})", kUsualGames));
  whole->add_to(genetic, "Generations in all; raise it to go on");
  genetic.examples({"agon train tetris genetic --generations 10 -o pieces=2000"});

  const auto parts = std::make_shared<TetrisArguments>(TetrisArguments{{"tetris", "segmented"}});
  Parser segmented = game.command(
      "segmented", "Weights for each stretch of one sequence; the same command again resumes",
      [parts] { return run_segmented(*parts); });
  segmented
      .integer("--stretch", parts->rules.pieces, 2, Tetris::kMaxPieces,
               fmt::format("The most pieces in a stretch (default: {})", StretchRules().pieces))
      .integer("--height", parts->rules.height, 0, tetris::kHeight,
               fmt::format("The highest board that a stretch may hand on (default: {})",
                           StretchRules().height));
  parts->add_to(segmented, "Generations a stretch");
  segmented.examples({"agon train tetris segmented",
                      "agon match tetris weighted:file=tetris-segmented/schedule.json"});
}

}  // namespace agon::judge::cli

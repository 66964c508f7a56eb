#include "agents/training/tetris.hpp"
#include "judge/cli/train.hpp"
#include "judge/platform/locations.hpp"

namespace agon::judge::cli {
namespace {

constexpr int kUsualGames = 12;

/// The flags of the two methods that evolve weights.
struct EvolutionFlags {
  Arguments& command;
  const char* method = "";
  const char* generations_help = "";
  TetrisTraining usual{};
  int& population =
      command.integer("--population", 2, 100'000, "Sets of weights in a generation (default: {})",
                      usual.population);
  int& generations =
      command.integer("--generations", 1, 1'000'000, generations_help, usual.generations);
  std::optional<int>& threads =
      command.integer("-j,--jobs", 1, 1024, "Threads (default: one a core)");
  TrainFlags train{command, "tetris", method};

  [[nodiscard]] TetrisTraining training(const Assignments& default_options) const {
    return {.game = Tetris::Codec::read_options(train.game_options(default_options)),
            .seed = train.seed(),
            .threads = threads.value_or(host_cores()),
            .population = population,
            .generations = generations};
  }
};

struct GeneticArguments : Arguments {
  int& games = integer("--games", 1, 100'000,
                       "Seeded games that judge a set of weights (default: {})", kUsualGames);
  EvolutionFlags flags{*this, "genetic", "Generations in all; raise it to go on (default: {})"};
};

int run_genetic(const GeneticArguments& arguments) {
  const TetrisTraining training = arguments.flags.training(Tetris::Codec::info().series_options);
  return arguments.flags.train.run(std::bind_front(train_genetic, training, arguments.games));
}

struct SegmentedArguments : Arguments {
  StretchRules usual{};
  int& pieces = integer("--stretch", 2, Tetris::kMaxPieces,
                        "The most pieces in a stretch (default: {})", usual.pieces);
  int& height = integer("--height", 0, tetris::kHeight,
                        "The highest board that a stretch may hand on (default: {})", usual.height);
  EvolutionFlags flags{*this, "segmented", "Generations a stretch (default: {})"};
};

int run_segmented(const SegmentedArguments& arguments) {
  const TetrisTraining training = arguments.flags.training({});
  const StretchRules rules{arguments.pieces, arguments.height};
  return arguments.flags.train.run(std::bind_front(train_segmented, training, rules));
}

struct NetworkArguments : Arguments {
  NetworkTraining usual{};
  int& pieces = integer("--pieces", 100, 1'000'000'000,
                        "Pieces to play and learn from (default: {})", usual.pieces);
  int& width =
      integer("--width", 10, 10'000, "Boards in the beam meanwhile (default: {})", usual.width);
  double& rate = real("--rate", 0, 10, "The first step size, which falls to a tenth (default: {})",
                      usual.rate);
  OptionalText& from = text("--from", "FILE", "Go on from this network");
  TrainFlags flags{*this, "tetris", "network"};
};

int run_network(const NetworkArguments& arguments) {
  if (!arguments.flags.options.empty()) {
    throw InputError("the network learns on random pieces, and takes no -o. Give --pieces instead");
  }
  const NetworkTraining training{arguments.pieces, arguments.width, arguments.rate,
                                 arguments.flags.seed(), arguments.from};
  return arguments.flags.run(std::bind_front(train_network, training));
}

}  // namespace

Subcommand tetris_training() {
  return {"tetris",
          "Weights for the agents `weighted`, `beam` and `dqn`",
          {"agon train tetris segmented"},
          {Subcommand("network", "The network with which `beam` values boards", run_network,
                      {"agon train tetris network --pieces 100000",
                       "agon match tetris beam:file=tetris-network/network.json,width=500"}),
           network_method("tetris", "dqn"),
           Subcommand("genetic", "One set of weights; the same command again resumes", run_genetic,
                      {"agon train tetris genetic --generations 10 -o pieces=2000"}),
           Subcommand("segmented",
                      "Weights for each stretch of one sequence; the same command again resumes",
                      run_segmented,
                      {"agon train tetris segmented",
                       "agon match tetris weighted:file=tetris-segmented/schedule.json"})}};
}

}  // namespace agon::judge::cli

#include "agents/training/network_trainer.hpp"
#include "agents/training/tetris.hpp"

#include <agon/learn/line_chart.hpp>
#include <agon/protocol/json.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

namespace agon {

TrainingSummary train_network(const NetworkTraining& training, const OutputFolder& folder,
                              const Progress& progress) {
  constexpr int kMostRounds = 20;
  constexpr int kShortestRound = 1000;
  constexpr double kLastRateShare = 0.1;

  std::optional<tetris::Network> start;
  if (training.from) {
    start = tetris::Network::read(*training.from);
  }
  folder.claim({"network.json", "curve.svg"});
  NetworkTrainer trainer({.width = training.width, .seed = training.seed}, start);
  const int rounds = std::clamp(training.pieces / kShortestRound, 1, kMostRounds);
  Series curve{.name = "while it learns"};
  double played = 0;
  for (int round = 0; round < rounds; ++round) {
    const double rate =
        training.rate * (1 - (1 - kLastRateShare) * round / std::max(rounds - 1, 1));
    const NetworkTrainer::Tally tally = trainer.train(training.pieces / rounds, rate);
    played += tally.pieces;
    curve.points.push_back({played, tally.points / tally.pieces});
    folder.write("network.json", trainer.network().text());
    folder.write("curve.svg",
                 line_chart({"Points by pieces played", "pieces", "points a piece", {curve}}));
    progress(cat("round ", round + 1, " of ", rounds, ": ", fixed(curve.points.back().y, 2),
                 " points a piece"));
  }
  const std::string path = folder.path("network.json");
  const OrderedJson json{{"game", "tetris"},
                         {"method", "network"},
                         {"pieces", json_number(played)},
                         {"points_a_piece", json_number(curve.points.back().y)},
                         {"file", path}};
  return {cat("After ", fixed(played, 0), " pieces: ", fixed(curve.points.back().y, 2),
              " points a piece at a width of ", training.width,
              "\nPlay it: ", folder.match_command("tetris", "beam", path), '\n'),
          json_line(json)};
}

}  // namespace agon

#include "agents/training/checkpoint.hpp"
#include "agents/training/tetris.hpp"

#include <agon/learn/line_chart.hpp>
#include <agon/learn/monte_carlo.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

#include <iomanip>

namespace agon {
namespace {

constexpr int kCheckGames = 100;
/// After this many generations, the random members of the first have died out.
constexpr int kSettlingGenerations = 10;

/// The scores of `games` games on sequences drawn from `trial`. The contest's sequence needs only
/// one game.
Estimate scores(const Tetris::Options& options, const Genes& genes, std::uint64_t trial,
                int games) {
  const tetris::Schedule schedule{{0, as_weights(genes)}};
  Rng seeds(trial);
  Estimate estimate;
  for (int left = options.sequence == Tetris::Sequence::seeded ? games : 1; left > 0; --left) {
    estimate.add(play(Tetris(options, seeds()), schedule).score);
  }
  return estimate;
}

/// The weights to keep. On seeded sequences a generation's winner is largely the luckiest, and the
/// mean of the population plays better.
Genes chosen(const TetrisTraining& training, const Population& population) {
  if (training.game.sequence == Tetris::Sequence::contest ||
      population.generation < kSettlingGenerations) {
    return population.members.front();
  }
  Genes mean(kFeatures);
  for (const Genes& member : population.members) {
    for (int i = 0; i < kFeatures; ++i) {
      mean[i] += member[i] / static_cast<double>(population.members.size());
    }
  }
  return mean;
}

/// `history` has the best and the mean score of each generation.
std::string curve(const std::vector<Genes>& history) {
  Series best{.name = "best"};
  Series mean{.name = "mean"};
  for (const Genes& row : history) {
    best.points.push_back({static_cast<double>(best.points.size() + 1), row[0]});
    mean.points.push_back({best.points.back().x, row[1]});
  }
  return line_chart({"Score by generation", "generation", "points a game", {best, mean}});
}

TrainingSummary summary(const TetrisTraining& training, const Population& population,
                        const OutputFolder& folder) {
  const std::string path = folder.path("weights.json");
  const Genes best = chosen(training, population);
  // No generation was evaluated on this seed, so the score has no selection bias.
  const Estimate check = scores(training.game, best, ~training.seed, kCheckGames);
  std::string text;
  OrderedJson weights;
  for (int i = 0; i < kFeatures; ++i) {
    text += cat(std::left, std::setw(20), tetris::kFeatureNames[i], std::right, std::setw(8),
                fixed(best[i], 4), '\n');
    weights[tetris::kFeatureNames[i]] = json_number(best[i]);
  }
  const bool many = check.count() > 1;
  text += cat("\nAfter ", population.generation, " generations: ", fixed(check.value(), 0),
              many ? cat(" ± ", fixed(check.error(), 0), " points on ", check.count(), " new games")
                   : " points",
              "\nPlay them: ", folder.match_command("tetris", "weighted", path), '\n');
  return {text, json_line({{"game", "tetris"},
                           {"method", "genetic"},
                           {"generations", population.generation},
                           {"score", json_number(check.value())},
                           {"score_error", json_number(many ? check.error() : 0)},
                           {"weights", weights},
                           {"file", path}})};
}

}  // namespace

TrainingSummary train_genetic(const TetrisTraining& training, int games, const OutputFolder& folder,
                              const Progress& progress) {
  GeneticOptions search = training.search(training.seed);
  search.mutation_size /= 2;  // Weights that must last a whole game tolerate less change.
  Assignments settings = training.settings("genetic");
  settings["games"] = std::to_string(games);
  const Checkpoint checkpoint(folder, settings);

  Population population = first_population(kFeatures, {as_genes(tetris::kDellacherie)}, search);
  std::vector<Genes> history;
  checkpoint.resume({"weights.json", "curve.svg"}, [&](const Json& json) {
    history = read_table(json, "history", 2);
    population = {static_cast<int>(history.size()), read_table(json, "population", kFeatures)};
    require_range("the population", std::ssize(population.members), search.size, search.size);
    progress(cat("resuming after generation ", population.generation));
  });

  const auto write_outputs = [&] {
    folder.write("weights.json",
                 tetris::weights_text({{0, as_weights(chosen(training, population))}}));
    folder.write("curve.svg", curve(history));
  };
  const Fitness fitness = [&](const Genes& genes, std::uint64_t trial) {
    return scores(training.game, genes, trial, games).value();
  };
  while (population.generation < training.generations) {
    const GenerationReport report = evolve(population, fitness, search);
    history.push_back({report.best_fitness, report.mean_fitness});
    checkpoint.save(
        {table_field("history", history), table_field("population", population.members)});
    write_outputs();
    progress(cat("generation ", population.generation, " of ", training.generations, ": best ",
                 fixed(report.best_fitness, 0), ", mean ", fixed(report.mean_fitness, 0)));
  }
  write_outputs();  // A kill may have come between the last checkpoint and these.
  return summary(training, population, folder);
}

}  // namespace agon

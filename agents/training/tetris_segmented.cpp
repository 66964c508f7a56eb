#include "agents/training/checkpoint.hpp"
#include "agents/training/tetris.hpp"

#include <agon/learn/line_chart.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/text.hpp>

#include <optional>
#include <utility>

namespace agon {
namespace {

/// Training gives up after this many dead ends without getting any further.
constexpr int kMaxDeadEnds = 40;

/// A stretch, with the position at its end.
struct PlayedStretch {
  tetris::Weights weights{};
  Tetris::State end;
};

struct Trial {
  std::optional<Tetris::State> end_state;
  /// Points a piece. Without an end it is negative, the more so the earlier it failed.
  double fitness = 0;
};

class Segmenter {
 public:
  Segmenter(const TetrisTraining& training, const StretchRules& rules)
      : training_(training), rules_(rules), game_(training.game, training.seed) {}

  [[nodiscard]] Tetris::State position() const {
    return stretches_.empty() ? game_.start() : stretches_.back().end;
  }
  [[nodiscard]] int dead_ends() const { return attempts_ - successes_; }
  [[nodiscard]] bool stuck() const { return recent_dead_ends_ >= kMaxDeadEnds; }

  /// Adds a stretch, or backs up and returns false.
  bool attempt() {
    const Tetris::State start = position();
    const GeneticOptions search = training_.search(Rng(training_.seed, attempts_++)());
    std::vector<Genes> known{as_genes(tetris::kDellacherie)};
    for (auto stretch = stretches_.rbegin(); stretch != stretches_.rend() && known.size() < 4;
         ++stretch) {
      known.push_back(as_genes(stretch->weights));
    }
    Population population = first_population(kFeatures, known, search);
    const Fitness fitness = [&](const Genes& genes, std::uint64_t /*trial*/) {
      return try_out(start, as_weights(genes)).fitness;
    };
    while (population.generation < training_.generations) {
      evolve(population, fitness, search);
    }
    if (extend(as_weights(population.members.front()))) {
      ++successes_;
      recent_dead_ends_ = position().placed > furthest_ ? 0 : recent_dead_ends_;
      furthest_ = std::max(furthest_, position().placed);
      return true;
    }
    // The previous stretch may have left a hopeless board, so go further back each time.
    const std::size_t back = 1 + recent_dead_ends_++ / 4;
    stretches_.resize(stretches_.size() - std::min(back, stretches_.size()));
    return false;
  }

  [[nodiscard]] tetris::Schedule schedule() const {
    tetris::Schedule schedule;
    int from = 0;
    for (const PlayedStretch& stretch : stretches_) {
      schedule.push_back({std::exchange(from, stretch.end.placed), stretch.weights});
    }
    return schedule;
  }

  [[nodiscard]] std::string curve() const {
    Series score{.points = {{0, 0}}};
    for (const PlayedStretch& stretch : stretches_) {
      score.points.push_back(
          {static_cast<double>(stretch.end.placed), static_cast<double>(stretch.end.score)});
    }
    return line_chart({"Score at the end of each stretch", "pieces", "points", {score}});
  }

  void save(const Checkpoint& checkpoint) const {
    std::vector<Genes> rows;
    rows.reserve(stretches_.size());
    for (const PlayedStretch& stretch : stretches_) {
      rows.push_back(as_genes(stretch.weights));
    }
    checkpoint.save({cat(R"("attempts": )", attempts_), cat(R"("successes": )", successes_),
                     cat(R"("recent_dead_ends": )", recent_dead_ends_),
                     cat(R"("furthest": )", furthest_), table_field("stretches", rows)});
  }

  /// The positions follow from the weights, so they are played again, not stored.
  void load(const Json& json) {
    attempts_ = int_field(json, "attempts");
    successes_ = int_field(json, "successes");
    recent_dead_ends_ = int_field(json, "recent_dead_ends");
    furthest_ = int_field(json, "furthest");
    require_range("attempts", attempts_, 0, 1'000'000'000);
    require_range("successes", successes_, 0, attempts_);
    require_range("recent_dead_ends", recent_dead_ends_, 0, kMaxDeadEnds);
    for (const Genes& genes : read_table(json, "stretches", kFeatures)) {
      if (position().over || !extend(as_weights(genes))) {
        throw InputError(
            cat("stretch ", stretches_.size() + 1, " does not follow from those before it"));
      }
    }
  }

 private:
  [[nodiscard]] Trial try_out(const Tetris::State& start, const tetris::Weights& weights) const {
    Trial trial;
    Tetris::State state = start;
    int played = 0;
    while (played < rules_.pieces && !state.over) {
      game_.place(state, tetris::best_placement(game_, state, weights));
      const bool long_enough = 2 * ++played >= rules_.pieces;
      if (state.placed == game_.options().pieces ||
          (long_enough && !state.over && state.board.height() <= rules_.height)) {
        trial = {state, static_cast<double>(state.score - start.score) / played};
      }
    }
    if (!trial.end_state) {
      trial.fitness = played - rules_.pieces - state.board.height();
    }
    return trial;
  }

  bool extend(const tetris::Weights& weights) {
    const Trial trial = try_out(position(), weights);
    if (trial.end_state) {
      stretches_.push_back({weights, *trial.end_state});
    }
    return trial.end_state.has_value();
  }

  TetrisTraining training_;
  StretchRules rules_;
  Tetris game_;
  std::vector<PlayedStretch> stretches_;
  int attempts_ = 0;
  int successes_ = 0;
  int recent_dead_ends_ = 0;
  int furthest_ = 0;
};

TrainingSummary summary(const TetrisTraining& training, const Segmenter& segmenter,
                        const OutputFolder& folder) {
  const std::string path = folder.path("schedule.json");
  const Tetris::State end = segmenter.position();
  const auto stretches = static_cast<int>(segmenter.schedule().size());
  std::string text = cat(end.score, " points from ", end.placed, " pieces, in ", stretches,
                         " stretches, after ", segmenter.dead_ends(), " dead ends\n",
                         "Play it: ", folder.match_command("tetris", "weighted", path));
  if (end.placed != Tetris::Options().pieces) {
    text += cat(" -o pieces=", end.placed);
  }
  if (training.game.sequence == Tetris::Sequence::seeded) {
    text += cat(" -o sequence=seeded --seed ", training.seed);
  }
  return {text + '\n', json_line({{"game", "tetris"},
                                  {"method", "segmented"},
                                  {"score", end.score},
                                  {"pieces", end.placed},
                                  {"stretches", stretches},
                                  {"dead_ends", segmenter.dead_ends()},
                                  {"file", path}})};
}

}  // namespace

TrainingSummary train_segmented(const TetrisTraining& training, const StretchRules& rules,
                                const OutputFolder& folder, const Progress& progress) {
  Assignments settings = training.settings("segmented");
  settings["generations"] = std::to_string(training.generations);
  settings["stretch"] = std::to_string(rules.pieces);
  settings["height"] = std::to_string(rules.height);
  const Checkpoint checkpoint(folder, settings);

  Segmenter segmenter(training, rules);
  checkpoint.resume({"schedule.json", "curve.svg"}, [&](const Json& json) {
    segmenter.load(json);
    progress(cat("resuming at piece ", segmenter.position().placed));
  });
  while (!segmenter.position().over) {
    if (segmenter.stuck()) {
      throw InputError(cat("gave up after ", kMaxDeadEnds,
                           " dead ends in a row: no weights brought ",
                           "the board down to a height of ", rules.height,
                           ". Raise --height, --population or --generations, and add --force"));
    }
    const bool onward = segmenter.attempt();
    segmenter.save(checkpoint);
    const Tetris::State now = segmenter.position();
    progress(cat(onward ? "piece " : "dead end; back to piece ", now.placed, " of ",
                 training.game.pieces, ": ", now.score, " points, ",
                 fixed(now.score / std::max(1.0, 1.0 * now.placed), 1), " a piece"));
  }
  folder.write("schedule.json", weights_text(segmenter.schedule()));
  folder.write("curve.svg", segmenter.curve());
  return summary(training, segmenter, folder);
}

}  // namespace agon

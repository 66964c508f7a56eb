// Trains the Tetris network to predict which boards of a beam lead to the best lines.
//
// A beam plays random pieces. The softmax of its boards' values is the predicted distribution. Each
// board is then valued again by its best move, corrected by how that move turned out on later
// levels, and the network learns the softmax of these values by cross-entropy. This is TD(lambda)
// on whole beams: only differences within a level count, and the promising boards count most.
#pragma once

#include <agon/games/tetris/stacking.hpp>
#include <agon/search/beam.hpp>

#include <deque>
#include <optional>
#include <vector>

namespace agon {

class NetworkTrainer {
 public:
  struct Options {
    int width = 0;
    std::uint64_t seed = 1;
  };

  struct Tally {
    int pieces = 0;
    double points = 0;  ///< Includes the points that the cells on the board are expected to score.
  };

  /// Without `start`, it begins with a network that values every board at about 0.
  NetworkTrainer(const Options& options, const std::optional<tetris::Network>& start);

  /// Plays and learns for at least `pieces` pieces. `rate` is Adam's step, in units of a weight.
  Tally train(int pieces, double rate);

  [[nodiscard]] const tetris::Network& network() const { return network_; }

 private:
  struct Example {
    tetris::Board board;
    float priced = 0;  ///< Its value without the network.
    float chance = 0;  ///< The target probability.
  };

  /// A move that the beam was offered.
  struct Offer {
    std::uint32_t parent = 0;
    float value = 0;
    int child = -1;  ///< Its index in the beam, or -1 if it was not kept.
  };

  /// Stacking, with a list of the level's offers.
  struct RecordedStacking {
    struct Node : tetris::Stacking::Node {
      std::uint32_t offer = 0;
    };
    struct Move {
      tetris::Piece placement;
      std::uint32_t offer = 0;
    };

    tetris::Stacking stacking;
    std::vector<Offer> offers;
    std::uint32_t parents = 0;

    static Node after(const Node& node, const Move& move) {
      return {tetris::Stacking::after({node.board, node.score}, move.placement), move.offer};
    }
    static std::uint64_t hash(const Node& node) { return node.board.hash(); }

    template <class PassOn>
    void rate(const Node& node, PassOn pass_on) {
      stacking.rate(node, [&](const tetris::Piece& placement, double value, int group) {
        pass_on({placement, static_cast<std::uint32_t>(offers.size())}, value, group);
        offers.push_back({parents, static_cast<float>(value)});
      });
      ++parents;
    }
  };

  struct Level {
    std::array<tetris::Piece, tetris::kPreview> preview;
    std::vector<Example> examples;
    /// The moves that its boards were chosen from. Kept only while the level is recent.
    std::vector<Offer> offers;
  };

  using Floats = std::array<float, tetris::Network::kUnits>;

  bool play_level(Tally& tally);
  void find_targets();
  void move_to_replay_buffer(std::size_t keep);
  std::vector<float> chances(const Level& level, const tetris::Network::Outlook& outlook);
  void add_gradient(const Level& level);
  void step(float rate);

  Options options_;
  Rng rng_;
  Rng piece_rng_;
  tetris::Network network_;
  std::vector<Floats> weights_;
  std::vector<Floats> gradient_;
  std::vector<Floats> mean_;
  std::vector<Floats> square_;
  int steps_ = 0;

  std::optional<Beam<RecordedStacking>> beam_;
  std::deque<tetris::Piece> pieces_;
  int placed_ = 0;
  std::deque<Level> recent_;  ///< Still waiting for their targets.
  std::deque<Level> replay_buffer_;
  /// The activations for the level that chances() last saw.
  std::vector<tetris::Network::Row> units_;
};

}  // namespace agon

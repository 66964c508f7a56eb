// Plays Tetris for points with a rolling beam search over the known sequence.
#pragma once

#include <agon/games/tetris/rules.hpp>
#include <agon/search/deadline.hpp>

#include <limits>
#include <memory>

namespace agon::tetris {

class Network;

/// The weights of a linear board evaluation, in points for each of these things on the board.
/// features.hpp defines them. The defaults were tuned on seeded sequences, not on the contest's,
/// and the network was trained to correct them.
struct BoardPrices {
  double cell = 34.8;
  double cell_squared = 0.007;
  double inner_transition = -26;
  double hole = -25;
  double overhang = -35;
  double row_with_holes = -55;
  double edge_cell = 26;
  double ready_row = 22;    ///< A row with nine cells.
  double height = 7;        ///< A row of the stack's height.
  double top_cell = 4;      ///< A cell in the top two rows.
  double spawn_cell = -12;  ///< A cell in the top three rows of columns 3 to 5.
  double shaft_cell = -25;  ///< A cell in column 4, which is kept open for clearing rows.
};

struct PlannerOptions {
  int width = 1000;
  int lookahead = 150;  ///< Pieces.
  /// The largest fraction of the beam that may have cleared the same number of rows.
  double lines_share = 0.2;
  BoardPrices prices;
  /// The network's value is added to the prices. If null, the SDK's trained network is used.
  std::shared_ptr<const Network> network;
  int threads = 1;  ///< The moves do not depend on this.
};

class Planner {
 public:
  Planner(const Tetris& game, const PlannerOptions& options);
  ~Planner();
  Planner(Planner&& other) noexcept;
  Planner& operator=(Planner&& other) noexcept;

  /// Returns where to lock the current piece. The game must not be over. If `state` follows from
  /// the previous answer, the search goes one piece further; otherwise it starts again. It looks
  /// less far ahead to meet `deadline`, and narrows the beam to spend at most `piece_ms` on a
  /// piece.
  Piece next(const Tetris::State& state, const Deadline& deadline = {},
             double piece_ms = std::numeric_limits<double>::infinity());

  /// The state at the end of the best line so far. Call next() first.
  [[nodiscard]] const Tetris::State& horizon() const;

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace agon::tetris

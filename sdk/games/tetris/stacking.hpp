// Tetris as a problem for the beam search. The planner plays with it, and the trainer learns from
// it.
#pragma once

#include <agon/games/tetris/features.hpp>
#include <agon/games/tetris/network.hpp>
#include <agon/games/tetris/placements.hpp>
#include <agon/games/tetris/planner.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace agon::tetris {

/// A board's value by the prices alone, without the network.
inline double worth(const Board& board, const BoardPrices& prices) {
  const Words& words = board.words();
  const int cells = board.count();
  const int top =
      detail::sum_words([&](int i) { return std::popcount(words[i] & both_halves(3)); });
  const int spawn = std::popcount((board.column(3) & 7U) | (board.column(4) & 7U) << 3U |
                                  (board.column(5) & 7U) << 6U);
  return (prices.cell + prices.cell_squared * cells) * cells +
         prices.inner_transition * inner_transitions(board) + prices.hole * holes(board) +
         prices.overhang * overhangs(board) + prices.row_with_holes * rows_with_holes(board) +
         prices.edge_cell * edge_cells(board) + prices.ready_row * ready_rows(board) +
         prices.height * board.height() + prices.top_cell * top + prices.spawn_cell * spawn +
         prices.shaft_cell * std::popcount(board.column(kShaft));
}

/// Call turn_to() before each level of the beam. It sets the pieces, so any sequence can be used.
struct Stacking {
  struct Node {
    Board board;
    int score = 0;
  };
  using Move = Piece;

  const Network* network = nullptr;
  BoardPrices prices;
  /// The network skips a placement whose value by the prices is this far below the best one on the
  /// same board, unless the placement clears rows.
  double margin = 150;
  double weight = 1;   ///< The weight of a board's value, relative to the points scored.
  int base_score = 0;  ///< Subtracted from every value, because the beam ranks in floats.
  Piece piece;         ///< To be placed on this level.
  Piece following;
  Network::Outlook outlook;

  void turn_to(const Piece& current, Preview after_it) {
    piece = current;
    following = after_it[0];
    outlook = network->outlook(after_it);
  }

  [[nodiscard]] static Node after(Node node, const Piece& placement) {
    node.board.lock(placement);
    node.score += Tetris::clear(node.board, node.board.full_rows());
    return node;
  }

  [[nodiscard]] static std::uint64_t hash(const Node& node) { return node.board.hash(); }

  /// Offers no placement that ends the game.
  template <class Offer>
  void rate(const Node& node, Offer offer) const {
    struct Priced {
      std::uint32_t placement;  // As bits: Piece's initialisers would fill the whole list.
      bool clears;
      float value;
    };
    // Of two spots, one right above the other, at most one is at rest.
    std::array<Priced, std::size_t{4} * kWidth * kHeight / 2> listed;  // NOLINT(*-member-init)
    std::size_t count = 0;
    double best_quiet = -std::numeric_limits<double>::infinity();
    for_each_placement(node.board, piece, Landing::resting, [&](const Piece& placement) {
      Board board = node.board;
      board.lock(placement);
      if (board.used_rows() == kAllRows) {
        return;
      }
      const int reward = Tetris::clear(board, board.full_rows());
      if (!board.overlaps(following)) {
        const double value = reward + weight * worth(board, prices);
        best_quiet = reward > 0 ? best_quiet : std::max(best_quiet, value);
        listed[count++] = {std::bit_cast<std::uint32_t>(placement), reward > 0,
                           static_cast<float>(value)};
      }
    });
    for (const auto& [bits, clears, value] : std::span(listed).first(count)) {
      if (clears || value >= best_quiet - margin) {
        const auto placement = std::bit_cast<Piece>(bits);
        const Board board = after(node, placement).board;
        // Boards of one level that have cleared as many rows hold as many cells.
        offer(placement, node.score - base_score + value + weight * network->value(board, outlook),
              board.count() / kWidth);
      }
    }
  }
};

}  // namespace agon::tetris

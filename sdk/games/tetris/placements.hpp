// Where a piece can go, tucks and spins included, and the steps that take it there.
#pragma once

#include <agon/games/tetris/board.hpp>
#include <agon/games/tetris/steps.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace agon::tetris {

enum class Landing : std::uint8_t {
  resting,  ///< Spots where the piece cannot step down.
  mid_air,  ///< All reachable spots. The game has no gravity, so a piece may lock in mid-air.
};

/// By rotation, then column: the rows of a piece's centre.
using Spots = std::array<std::array<Rows, kWidth>, 4>;

/// The spots that `piece`, which fits, can reach. Rotations that look alike are merged into the
/// lowest of them.
Spots reachable(const Board& board, const Piece& piece, Landing landing = Landing::resting);

/// Calls `visit(placement)` for each reachable spot, without allocating.
template <class Visit>
void for_each_placement(const Board& board, const Piece& piece, Landing landing, Visit visit) {
  const Spots spots = reachable(board, piece, landing);
  for (int rotation = 0; rotation < distinct_rotations(piece.shape); ++rotation) {
    for (int x = 0; x < kWidth; ++x) {
      for (Rows rows = spots[rotation][x]; rows != 0; rows &= rows - 1) {
        visit(Piece{piece.shape, static_cast<std::uint8_t>(rotation), static_cast<std::int8_t>(x),
                    static_cast<std::int8_t>(std::countr_zero(rows))});
      }
    }
  }
}

/// The shortest paths from a piece's position to every spot that it can reach.
class Routes {
 public:
  Routes(const Board& board, const Piece& piece);

  /// A legal action that leaves the piece on the cells of `placement`. Throws
  /// std::invalid_argument if there is none.
  [[nodiscard]] Steps to(const Piece& placement) const;

 private:
  struct Arrival {
    char step = 0;  ///< 0 if the spot was not reached.
    std::uint16_t from = 0;
  };

  static int index(const Piece& piece);

  Piece start_;
  bool can_step_left_;
  std::array<Arrival, std::size_t{4} * kWidth * kHeight> arrivals_{};
};

}  // namespace agon::tetris

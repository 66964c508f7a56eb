// The Tetris environment: Env, with helpers for placements.
#pragma once

#include <agon/env.hpp>
#include <agon/games/tetris/arrays.hpp>
#include <agon/games/tetris/placements.hpp>

#include <ostream>
#include <vector>

namespace agon {

class TetrisEnv : public Env<Tetris> {
 public:
  using Env::Env;

  /// The current piece, at its spawn position.
  [[nodiscard]] tetris::Piece piece() const { return Tetris::piece(state()); }

  /// The shapes of the next `count` pieces, starting with the current one.
  [[nodiscard]] std::vector<tetris::Shape> upcoming(int count) const {
    std::vector<tetris::Shape> shapes;
    for (int v = state().v; std::ssize(shapes) < count; v = Tetris::next_v(v)) {
      shapes.push_back(Tetris::shape_of(v));
    }
    return shapes;
  }

  /// Every spot that the piece can reach, tucks and spins included.
  [[nodiscard]] std::vector<tetris::Piece> placements(
      tetris::Landing landing = tetris::Landing::resting) const {
    std::vector<tetris::Piece> all;
    for_each_placement(board(), piece(), landing, [&](tetris::Piece each) { all.push_back(each); });
    return all;
  }

  /// The action for a placement. Throws std::invalid_argument if the piece cannot get there.
  [[nodiscard]] tetris::Steps steps_to(const tetris::Piece& placement) const {
    return tetris::Routes(board(), piece()).to(placement);
  }

  friend std::ostream& operator<<(std::ostream& out, const TetrisEnv& env) {
    for (const std::string& row : env.board().rows()) {
      out << row << '\n';
    }
    return out << "score " << env.score() << ", " << env.state().placed << " placed, next "
               << letter(env.piece().shape) << '\n';
  }
};

}  // namespace agon

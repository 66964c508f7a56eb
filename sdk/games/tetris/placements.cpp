#include <agon/games/tetris/placements.hpp>

#include <algorithm>
#include <stdexcept>
#include <string>

namespace agon::tetris {
namespace {

/// Rows of a piece's centre in one column, with a lane for each rotation.
using Lanes [[gnu::vector_size(16)]] = Rows;

/// Where the piece fits, whether or not it can get there.
Spots free_spots(const Board& board, Shape shape) {
  // Walls on both sides, the floor below, and kReach free rows above.
  std::array<Rows, kWidth + 2 * kReach> solid{};
  solid.fill(~Rows{0});
#pragma GCC unroll 10
  for (int x = 0; x < kWidth; ++x) {
    solid[x + kReach] = (board.column(x) | ~kAllRows) << kReach;
  }
  Spots free{};
  for (int rotation = 0; rotation < 4; ++rotation) {
    const Cells& offsets = kOffsets[static_cast<std::size_t>(shape)][rotation];
    const auto blocked = [&](int x, int cell) {
      return solid[x + kReach + offsets[cell].x] >> (kReach + offsets[cell].y);
    };
    for (int x = 0; x < kWidth; ++x) {
      free[rotation][x] =
          ~(blocked(x, 0) | blocked(x, 1) | blocked(x, 2) | blocked(x, 3)) & kAllRows;
    }
  }
  return free;
}

/// The rows of `from` that are free, and all free rows straight below them. The addition's carry
/// runs down the free rows.
Lanes fall(Lanes from, Lanes free) {
  from &= free;
  return (((from + free) ^ free) & free) | from;
}

Lanes turned(Lanes lanes) { return __builtin_shufflevector(lanes, lanes, 3, 0, 1, 2); }

}  // namespace

Spots reachable(const Board& board, const Piece& piece, Landing landing) {
  const Spots fitting = free_spots(board, piece.shape);
  std::array<Lanes, kWidth> free{};
  for (int x = 0; x < kWidth; ++x) {
    free[x] = Lanes{fitting[0][x], fitting[1][x], fitting[2][x], fitting[3][x]};
  }
  std::array<Lanes, kWidth + 2> padded{};
  Lanes* const reached = &padded[1];
  reached[piece.x][piece.rotation] = 1U << piece.y;
  for (Lanes grown = ~Lanes{}; (grown[0] | grown[1] | grown[2] | grown[3]) != 0;) {
    grown = Lanes{};
    const auto spread = [&](int x) {
      const Lanes before = reached[x];
      const Lanes turns = turned(before) & free[x];
      reached[x] = fall(before | turns | turned(turns) | reached[x - 1] | reached[x + 1], free[x]);
      grown |= reached[x] ^ before;
    };
    for (int x = 0; x < kWidth; ++x) {
      spread(x);
    }
    for (int x = kWidth - 1; x >= 0; --x) {
      spread(x);
    }
  }
  Spots spots{};
  const int alike = distinct_rotations(piece.shape) - 1;
  for (int x = 0; x < kWidth; ++x) {
    const Lanes landings = landing == Landing::resting ? reached[x] & ~(free[x] >> 1) : reached[x];
#pragma GCC unroll 4
    for (int rotation = 0; rotation < 4; ++rotation) {
      spots[rotation & alike][x] |= landings[rotation];
    }
  }
  return spots;
}

int Routes::index(const Piece& piece) {
  return (piece.rotation % distinct_rotations(piece.shape) * kWidth + piece.x) * kHeight + piece.y;
}

Routes::Routes(const Board& board, const Piece& piece)
    : start_(piece), can_step_left_(board.fits(stepped(piece, 'L'))) {
  const Spots free = free_spots(board, piece.shape);
  std::array<Piece, std::size_t{4} * kWidth * kHeight> queue{piece};
  std::size_t queued = 1;
  arrivals_[index(piece)].step = 'N';
  for (std::size_t at = 0; at < queued; ++at) {
    for (const char step : kStepLetters) {
      const Piece next = stepped(queue[at], step);
      if (next.x >= 0 && next.x < kWidth && (free[next.rotation][next.x] >> next.y & 1U) != 0 &&
          arrivals_[index(next)].step == 0) {
        arrivals_[index(next)] = {step, static_cast<std::uint16_t>(index(queue[at]))};
        queue[queued++] = next;
      }
    }
  }
}

Steps Routes::to(const Piece& placement) const {
  if (placement.shape != start_.shape || !Board().fits(placement) || placement.y < 0 ||
      arrivals_[index(placement)].step == 0) {
    throw std::invalid_argument("no steps take the piece to this placement");
  }
  std::string backwards;
  for (int at = index(placement); at != index(start_); at = arrivals_[at].from) {
    backwards += arrivals_[at].step;
  }
  if (backwards.empty()) {  // An action needs a step, even to stay.
    backwards = can_step_left_ ? "RL" : "L";
  }
  if (backwards.size() > kMaxSteps) {
    throw std::invalid_argument("this placement is too many steps away");
  }
  Steps steps;
  for (auto run = backwards.rbegin(); run != backwards.rend();) {
    const auto end = std::find_if(run, backwards.rend(), [&](char step) { return step != *run; });
    steps.add(*run, static_cast<int>(end - run));
    run = end;
  }
  return steps;
}

}  // namespace agon::tetris

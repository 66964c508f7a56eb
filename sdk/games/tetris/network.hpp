// A small neural network that says what a board is worth, in points, given the pieces to come.
//
// Each input is a pattern on the board, and selects one row of a weight table. The selected rows
// are added up, and the value is a weighted sum of the positive sums (one hidden layer with ReLU).
// The coming pieces select further rows, which hold the biases and the output weights, so they are
// looked up once for all boards. All arithmetic is in integers, so every CPU gives the same result.
#pragma once

#include <agon/games/tetris/features.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace agon::tetris {

/// The pieces that the network looks at, starting with the one to be played on the board.
inline constexpr int kPreview = 40;
using Preview = std::span<const Piece, kPreview>;

/// The column that the planner keeps open. Pieces appear over it, so the stack may rise to the top
/// on both sides, and both an L and a J can clear three rows in it.
inline constexpr int kShaft = 4;

namespace detail {

/// Divides the table into consecutive blocks. Each call takes the next block of `rows` rows, and
/// visits row `chosen` of that block.
template <class Visit>
struct RowPicker {
  Visit visit;
  int next = 0;

  void operator()(int rows, unsigned chosen) {
    visit(next + static_cast<int>(chosen));
    next += rows;
  }
};

/// The sets of rows that have at least 2, 3 and 4 empty cells.
inline std::array<Rows, 3> rows_by_gaps(const Board& board) {
  std::array<Rows, 4> at_least{};
#pragma GCC unroll 10
  for (int x = 0; x < kWidth; ++x) {
    const Rows gaps = ~board.column(x) & kAllRows;
    at_least[3] |= at_least[2] & gaps;
    at_least[2] |= at_least[1] & gaps;
    at_least[1] |= at_least[0] & gaps;
    at_least[0] |= gaps;
  }
  return {at_least[1], at_least[2], at_least[3]};
}

inline unsigned capped(int value, int most) { return std::min(value, most); }

/// Calls `visit(row)` with the table row of each pattern on the board. Returns kPatternRows.
template <class Visit>
int for_each_pattern(const Board& board, Visit visit) {
  RowPicker<Visit> pick{visit};
  const auto [two, three, four] = rows_by_gaps(board);
  const Rows ready = ~two & kAllRows;
  Rows holed = 0;
  int left_top = 0;
  unsigned left_step = 0;
#pragma GCC unroll 10
  for (int x = 0; x < kWidth; ++x) {
    const Rows column = board.column(x) | ~kAllRows;
    const int top = std::countr_zero(column);
    holed |= ~column >> top << top;
    // The column's height, and the cells under its highest.
    pick(13 * 8, capped(top, 12) * 8 + (column >> (top + 1) & 7U));
    // The rows that lack only this column's cell, and the filled cells above the highest of them.
    const Rows waiting = ready & ~column;
    const Rows over = board.column(x) & (waiting - 1) & ~waiting;
    pick(8 * 4, capped(std::popcount(waiting), 7) * 4 + capped(std::popcount(over), 3));
    if (x > 0) {
      // The side of the higher of two columns, where it faces the top of the lower.
      const bool left_higher = left_top < top;
      const Rows higher = left_higher ? board.column(x - 1) | ~kAllRows : column;
      pick(2 * 32, (left_higher ? 32U : 0U) + (higher << 3U >> std::max(top, left_top) & 31U));
      const unsigned step = std::clamp(top - left_top, -4, 4) + 4;
      if (x > 1) {
        pick(9 * 9, left_step * 9 + step);  // The skyline of three columns.
      }
      left_step = step;
    }
    left_top = top;
  }
  const Rows odd = two ^ three ^ four;
#pragma GCC unroll 5
  for (int y = 0; y < kHeight; y += 4) {
    pick(256, (odd >> y & 15U) * 16 + (three >> y & 15U));  // The gaps in each of four rows.
    pick(256, (ready >> y & 15U) * 16 + (holed >> y & 15U));
  }
  // The mouth of the shaft: the four rows above the highest row that lacks only the shaft's cell.
  const int mouth = std::countr_zero((ready & ~board.column(kShaft)) | 1U << kHeight);
  const auto at_mouth = [&](int x) { return board.column(x) << 4U >> mouth & 15U; };
  pick(512, at_mouth(kShaft - 1) * 32 + at_mouth(kShaft + 1) * 2 + (at_mouth(kShaft) != 0 ? 1 : 0));
  pick(256, at_mouth(kShaft - 2) * 16 + at_mouth(kShaft - 1));
  pick(256, at_mouth(kShaft + 2) * 16 + at_mouth(kShaft + 1));
  pick(96, board.count() / 2);
  pick(32, capped(holes(board), 31));
  pick(24, capped(overhangs(board), 23));
  pick(40, capped(inner_transitions(board) / 2, 39));
  return pick.next;
}

// The rows that for_each_pattern() uses for each kind of pattern.
inline constexpr int kColumnRows = kWidth * (13 * 8 + 8 * 4);
inline constexpr int kColumnPairRows = (kWidth - 1) * 2 * 32;
inline constexpr int kSkylineRows = (kWidth - 2) * 9 * 9;
inline constexpr int kRowGapRows = kHeight / 4 * (256 + 256);
inline constexpr int kShaftRows = 512 + 256 + 256;
inline constexpr int kWholeBoardRows = 96 + 32 + 24 + 40;
inline constexpr int kPatternRows =
    kColumnRows + kColumnPairRows + kSkylineRows + kRowGapRows + kShaftRows + kWholeBoardRows;

/// The pairs of rows that for_each_prospect() uses: one constant pair, the next piece with its
/// rotation, six shapes, the distances to three I pieces, and two counts of shapes.
inline constexpr int kProspectPairs = 1 + 7 * 4 + 6 * 7 + 3 * 21 + 7 + 9;

/// Calls `visit(row)` for each feature of the coming pieces. That row holds biases, and the next
/// one holds output weights. Returns the number of rows in the whole table.
template <class Visit>
int for_each_prospect(Preview pieces, Visit visit) {
  const auto twice = [&](int pair) { visit(kPatternRows + 2 * pair); };
  RowPicker<decltype(twice)> pick{twice};
  const auto shape = [&](int at) { return static_cast<unsigned>(pieces[at].shape); };
  pick(1, 0);
  pick(7 * 4, shape(0) * 4 + pieces[0].rotation);
  for (int at = 0; at < 6; ++at) {
    pick(7, shape(at));
  }
  // The distance to each of the next three I pieces, because only an I clears four rows.
  for (int at = -1, found = 0; found < 3; ++found) {
    do {
      ++at;
    } while (at < kPreview && pieces[at].shape != Shape::I);
    pick(21, capped(at < 8 ? at : 8 + (at - 8) / 3, 20));
  }
  const auto count = [&](int first, Shape one, Shape other) {
    return static_cast<int>(std::ranges::count_if(pieces.first(first), [&](const Piece& piece) {
      return piece.shape == one || piece.shape == other;
    }));
  };
  pick(7, capped(count(10, Shape::L, Shape::J), 6));
  pick(9, capped(count(10, Shape::S, Shape::Z), 8));
  return kPatternRows + 2 * pick.next;
}

}  // namespace detail

class Network {
 public:
  static constexpr int kUnits = 64;
  static constexpr int kRows = detail::kPatternRows + 2 * detail::kProspectPairs;
  /// A unit at this level adds its output weight to the value, in points.
  static constexpr int kOne = 128;
  static constexpr int kMaxWeight = 127;

  using Units = std::array<std::int16_t, kUnits>;
  struct alignas(64) Row : Units {};

  /// The biases and output weights for one sequence of coming pieces.
  struct Outlook {
    Units bias{};
    Units output{};
  };

  /// Values every board at 0.
  Network() = default;

  /// The network that comes with the SDK. It was trained on random pieces, and has seen none of the
  /// game's sequences.
  static const Network& trained();

  /// Reads a file that `agon train tetris network` wrote. Throws InputError if it is invalid.
  static Network read(const std::string& path);
  /// The text of such a file.
  [[nodiscard]] std::string text() const;

  [[nodiscard]] Outlook outlook(Preview pieces) const;

  /// The activations of the hidden units, after ReLU.
  [[nodiscard]] Row units(const Board& board, const Outlook& outlook) const {
    using Lanes [[gnu::vector_size(32), gnu::may_alias]] = std::int16_t;
    constexpr std::size_t kParts = sizeof(Row) / sizeof(Lanes);
    const auto each_part = [](auto work) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kParts; ++part) {
        work(part);
      }
    };
    const auto* const table = reinterpret_cast<const Lanes*>(rows.data());
    const Row first{outlook.bias};
    const auto* const bias = reinterpret_cast<const Lanes*>(first.data());
    // NOLINTBEGIN(*-avoid-c-arrays): a template would drop the attributes
    Lanes parts[kParts];
    each_part([&](std::size_t part) { parts[part] = bias[part]; });
    detail::for_each_pattern(board, [&](std::size_t row) {
      each_part([&](std::size_t part) { parts[part] += table[kParts * row + part]; });
    });
    Row sums;  // NOLINT(*-member-init)
    each_part([&](std::size_t part) {
      reinterpret_cast<Lanes*>(sums.data())[part] = parts[part] & (parts[part] > 0);
    });
    // NOLINTEND(*-avoid-c-arrays)
    return sums;
  }

  [[nodiscard]] static double value(const Row& units, const Outlook& outlook) {
    unsigned sum = 0;  // The weights in a file could make an int overflow.
    for (int unit = 0; unit < kUnits; ++unit) {
      sum += static_cast<unsigned>(units[unit] * outlook.output[unit]);
    }
    return static_cast<double>(static_cast<int>(sum)) / kOne;
  }

  [[nodiscard]] double value(const Board& board, const Outlook& outlook) const {
    return value(units(board, outlook), outlook);
  }

  /// No weight is further from 0 than kMaxWeight, so no unit overflows.
  std::vector<Row> rows = std::vector<Row>(kRows);
};

}  // namespace agon::tetris

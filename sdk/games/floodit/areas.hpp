// The Flood-It engine. An *area* is a maximal group of connected cells of one colour. The flooded
// *region* is a bit set of areas, so a move is one AND, plus one OR for each area that it takes.
#pragma once

#include <agon/games/floodit/board.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace agon::floodit {

/// A bit set of up to 64 * Words areas.
template <int Words>
struct AreaSet {
  std::array<std::uint64_t, Words> words{};

  void insert(int area) { words[area >> 6] |= std::uint64_t{1} << (area & 63); }
  [[nodiscard]] bool contains(int area) const {
    return (words[area / 64] >> (area % 64) & 1U) != 0;
  }

  [[nodiscard]] bool any() const {
    std::uint64_t all = 0;
    each_word([&](int i) { all |= words[i]; });
    return all != 0;
  }

  [[nodiscard]] int count() const {
    int count = 0;
    each_word([&](int i) { count += std::popcount(words[i]); });
    return count;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    each_word([&](int i) {
      for (std::uint64_t left = words[i]; left != 0; left &= left - 1) {
        visit(64 * i + std::countr_zero(left));
      }
    });
  }

  AreaSet& operator|=(const AreaSet& other) {
    each_word([&](int i) { words[i] |= other.words[i]; });
    return *this;
  }

  friend AreaSet operator&(AreaSet set, const AreaSet& other) {
    each_word([&](int i) { set.words[i] &= other.words[i]; });
    return set;
  }

  friend AreaSet operator-(AreaSet set, const AreaSet& other) {
    each_word([&](int i) { set.words[i] &= ~other.words[i]; });
    return set;
  }

  bool operator==(const AreaSet&) const = default;

 private:
  template <class Work>
  static void each_word(Work work) {
#pragma GCC unroll 9
    for (int i = 0; i < Words; ++i) {
      work(i);
    }
  }
};

/// Enough for any board. Search is faster with no more words than its board needs.
inline constexpr int kMaxWords = kMaxCells / 64;

/// The areas of a board, numbered in the order of their first cells. So area 0 starts the region.
struct AreaMap {
  explicit AreaMap(const Board& board);

  std::array<std::uint16_t, kMaxCells> area_of{};  ///< By cell.
  std::vector<int> sizes;                          ///< By area, in cells.
};

/// The flooded region and its border.
template <int Words>
struct Flood {
  AreaSet<Words> region;
  AreaSet<Words> border;  ///< The areas outside the region that touch it.

  bool operator==(const Flood& other) const { return region == other.region; }
};

/// Which areas touch, and which have each colour.
template <int Words>
struct AreaGraph {
  using Set = AreaSet<Words>;

  AreaGraph(const Board& board, const AreaMap& map)
      : neighbours(map.sizes.size()), colors(board.colors_needed()) {
    const auto link = [&](int cell, int other) {
      neighbours[map.area_of[cell]].insert(map.area_of[other]);
      neighbours[map.area_of[other]].insert(map.area_of[cell]);
    };
    for (int row = 0, cell = 0; row < board.size; ++row) {
      for (int column = 0; column < board.size; ++column, ++cell) {
        of_color[board.cells[cell]].insert(map.area_of[cell]);
        link(cell, column > 0 ? cell - 1 : cell);
        link(cell, row > 0 ? cell - board.size : cell);
      }
    }
  }

  [[nodiscard]] Flood<Words> start() const {
    Flood<Words> flood;
    take(flood, Set{{1}});
    return flood;
  }

  /// Adds `areas` to the region.
  void take(Flood<Words>& flood, const Set& areas) const {
    Set border = flood.border;
    areas.for_each([&](int area) { border |= neighbours[area]; });
    flood.region |= areas;
    flood.border = border - flood.region;
  }

  /// The areas that playing `color` would take.
  [[nodiscard]] Set gain(const Flood<Words>& flood, int color) const {
    return flood.border & of_color[color];
  }

  /// A lower bound on the moves that are left, from a relaxed game. In that game, one move removes
  /// a colour if all its remaining areas touch the region. If there is no such colour, one move
  /// takes the whole border. ColorFill (github.com/smack42/ColorFill) uses the same bound.
  [[nodiscard]] int lower_bound(Flood<Words> flood) const {
    int moves = 0;
    unsigned alive = 0;
    for (int color = 0; color < colors; ++color) {
      alive |= ((of_color[color] - flood.region).any() ? 1U : 0U) << color;
    }
    while (alive != 0) {
      Set near = flood.region;
      near |= flood.border;
      Set finished;
      const unsigned before = alive;
      for (unsigned left = alive; left != 0; left &= left - 1) {
        const int color = std::countr_zero(left);
        if (!(of_color[color] - near).any()) {
          finished |= of_color[color];
          alive ^= 1U << color;
        }
      }
      moves += alive == before ? 1 : std::popcount(before ^ alive);
      take(flood, alive == before ? flood.border : flood.border & finished);
    }
    return moves;
  }

  std::vector<Set> neighbours;  ///< By area. Each area counts as its own neighbour.
  std::array<Set, kMaxColors> of_color{};
  int colors;
};

}  // namespace agon::floodit

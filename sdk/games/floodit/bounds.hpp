// AreaGraph::lower_bound for 256 regions at once.
//
// The regions are bit-sliced: each area is a vector with one bit for each region. A move of the
// relaxed game is then one OR for each pair of areas that touch, for all the regions together, and
// no branch depends on a region.
#pragma once

#include <agon/games/floodit/areas.hpp>

#include <algorithm>
#include <span>

namespace agon::floodit {

template <int Words>
class ManyBounds {
 public:
  explicit ManyBounds(const AreaGraph<Words>& graph)
      : colors_(graph.colors), color_of_(graph.neighbours.size()) {
    for (std::size_t color = 0; color < colors_; ++color) {
      graph.of_color[color].for_each([&](int area) {
        color_of_[area] = static_cast<std::uint8_t>(color);
        const std::size_t first = touching_.size();
        graph.neighbours[area].for_each([&](int other) { touching_.push_back(other); });
        while ((touching_.size() - first) % kStride != 0) {
          touching_.push_back(area);
        }
        areas_.push_back(
            {static_cast<std::uint16_t>(area), static_cast<std::uint16_t>(touching_.size())});
      });
      ends_[color] = areas_.size();
      for (int word = 0; word < Words; ++word) {
        four_colors_[color / 4][word].bits[color % 4] = graph.of_color[color].words[word];
      }
    }
  }

  [[nodiscard]] int color_of(int area) const { return color_of_[area]; }

  /// The colours that occur in `areas`, one bit each.
  [[nodiscard]] unsigned colors_in(const AreaSet<Words>& areas) const {
    Bits found{};
    for (std::size_t first = 0; first < colors_; first += 4) {
      Bits shared{};
#pragma GCC unroll 9
      for (int word = 0; word < Words; ++word) {
        shared |= four_colors_[first / 4][word].bits & areas.words[word];
      }
      found |= (shared != 0) & Bits{1, 2, 4, 8} << first;
    }
    return found[0] | found[1] | found[2] | found[3];
  }

  /// Sets each `moves[i]` to the bound of the region `region_of(i)`.
  template <class RegionOf>
  void find(std::span<int> moves, RegionOf region_of) const {
    for (std::size_t first = 0; first < moves.size(); first += kLanes) {
      const std::size_t count = std::min(kLanes, moves.size() - first);
      Slices taken;
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        const AreaSet<Words>& region = region_of(first + std::min(lane, count - 1));
#pragma GCC unroll 9
        for (int word = 0; word < Words; ++word) {
          taken[64 * word + lane % 64].bits[lane / 64] = region.words[word];
        }
      }
      for (int word = 0; word < Words; ++word) {
        transpose(&taken[64 * word]);
      }
      std::array<Slice, 64> counts{};  // In binary, lowest digit first.
      play(taken, counts);
      transpose(counts.data());
      for (std::size_t lane = 0; lane < count; ++lane) {
        moves[first + lane] = static_cast<int>(counts[lane % 64].bits[lane / 64]);
      }
    }
  }

 private:
  static constexpr std::size_t kLanes = 256;
  /// Each list of neighbours is padded to a multiple of this.
  static constexpr std::size_t kStride = 3;

  using Bits [[gnu::vector_size(kLanes / 8)]] = std::uint64_t;
  struct alignas(kLanes / 8) Slice {
    Bits bits;

    [[nodiscard]] bool any() const { return (bits[0] | bits[1] | bits[2] | bits[3]) != 0; }
  };
  using Slices = std::array<Slice, std::size_t{64} * Words>;

  struct Area {
    std::uint16_t number;
    std::uint16_t end;  ///< The end of its list in `touching_`.
  };

  /// Transposes four matrices of 64 by 64 bits, side by side (Warren, Hacker's Delight, 7-3).
  static void transpose(Slice* rows) {
    std::uint64_t mask = 0xFFFFFFFF;
#pragma GCC unroll 6
    for (unsigned half = 32; half != 0; half /= 2, mask ^= mask << half) {
      for (unsigned row = 0; row < 64; row = (row + half + 1) & ~half) {
        const Bits swapped = (rows[row].bits >> half ^ rows[row + half].bits) & mask;
        rows[row].bits ^= swapped << half;
        rows[row + half].bits ^= swapped;
      }
    }
  }

  static void add_one(std::array<Slice, 64>& counts, const Slice& where) {
    constexpr unsigned kDigits = std::bit_width(unsigned{kMaxCells});
    Slice carry = where;
#pragma GCC unroll 10
    for (unsigned digit = 0; digit < kDigits; ++digit) {
      counts[digit].bits ^= carry.bits;
      carry.bits &= ~counts[digit].bits;
    }
  }

  /// Plays the relaxed game. It counts one move for each colour that is left, and one for each turn
  /// in which no colour can be finished.
  void play(Slices& taken, std::array<Slice, 64>& counts) const {
    std::array<Slice, kMaxColors> gone{};
    for (std::size_t color = 0, at = 0; color < colors_; ++color) {
      Slice left{};
      for (; at < ends_[color]; ++at) {
        left.bits |= ~taken[areas_[at].number].bits;
      }
      add_one(counts, left);
      gone[color].bits = ~left.bits;
    }
    for (Slices near;;) {
      Slice finishing{};
      Slice going_on{};
      const std::uint16_t* next = touching_.data();
      for (std::size_t color = 0, at = 0; color < colors_; ++color) {
        Bits all = ~Bits{};
        for (; at < ends_[color]; ++at) {
          Bits touched{};
          const std::uint16_t* const end = touching_.data() + areas_[at].end;
          do {
            touched |= taken[next[0]].bits | taken[next[1]].bits | taken[next[2]].bits;
          } while ((next += kStride) != end);
          near[at].bits = touched;
          all &= touched;
        }
        finishing.bits |= all & ~gone[color].bits;
        going_on.bits |= ~all;
        gone[color].bits = all;
      }
      if (!going_on.any()) {
        return;
      }
      add_one(counts, {going_on.bits & ~finishing.bits});
      for (std::size_t color = 0, at = 0; color < colors_; ++color) {
        const Bits played = gone[color].bits | ~finishing.bits;
        for (const std::size_t end = ends_[color]; at < end; ++at) {
          taken[areas_[at].number].bits |= near[at].bits & played;
        }
      }
    }
  }

  /// Word by word, the areas of four colours side by side.
  std::array<std::array<Slice, Words>, kMaxColors / 4> four_colors_{};
  std::size_t colors_;
  std::vector<std::uint8_t> color_of_;
  std::vector<Area> areas_;                     ///< In the order of their colours.
  std::array<std::size_t, kMaxColors> ends_{};  ///< Where each colour's areas end in `areas_`.
  std::vector<std::uint16_t> touching_;
};

}  // namespace agon::floodit

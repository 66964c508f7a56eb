#include <agon/games/floodit/areas.hpp>
#include <agon/games/floodit/features.hpp>
#include <agon/search/accelerate.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace agon::floodit {
namespace {

/// Colours are sorted by depth into this many groups. Any further colours share those groups.
constexpr int kGroups = 6;
constexpr unsigned kAllGroups = (1U << kGroups) - 1;

template <int Words>
class FeatureWriter {
 public:
  FeatureWriter(const Board& board, const AreaMap& map, float* out)
      : graph_(board, map), areas_(map.sizes.size()), out_(out) {
    for (Flood<Words> flood = graph_.start(); flood.border.any();
         graph_.take(flood, flood.border)) {
      layers_.push_back(flood.border);
    }
  }

  void write() {
    add(depth());
    add(graph_.lower_bound(graph_.start()));
    add(static_cast<double>(areas_));
    group_colors();
    for (int back = 1; back <= 5; ++back) {
      for (const Set& group : groups_) {
        add(std::log1p((layer(depth() - back) & group).count()));
      }
    }
    for (int front = 0; front < 12; ++front) {
      add(layer(front).count());
    }
    add_traffic();
    add_relaxed_games();
    add_cycles();
  }

 private:
  using Set = AreaSet<Words>;

  void add(double value) { *out_++ = static_cast<float>(value); }
  [[nodiscard]] int depth() const { return static_cast<int>(layers_.size()); }
  [[nodiscard]] Set layer(int index) const {
    return index >= 0 && index < depth() ? layers_[index] : Set();
  }

  /// Groups the colours, and adds each group's depth. The depth is smoothed, so that many deep
  /// areas give a higher value than a single one.
  void group_colors() {
    std::array<double, kMaxColors> weights{};
    for (int color = 0; color < graph_.colors; ++color) {
      for (const Set& each : layers_) {
        weights[color] = weights[color] / 4 + (each & graph_.of_color[color]).count();
      }
    }
    std::array<int, kMaxColors> order{};
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int color) { return weights[color]; });
    for (int rank = 0; rank < kMaxColors; ++rank) {
      groups_[rank % kGroups] |= graph_.of_color[order[rank]];
    }
    for (int rank = 0; rank < kGroups; ++rank) {
      const double weight = weights[order[rank]];
      add(weight > 0 ? depth() + std::log2(weight) / 2 : 0);
    }
  }

  /// Each area sends traffic to the region along its shortest paths: more if the area is deep, and
  /// less if it has many paths. This adds how the traffic through each near layer is split among
  /// the colours.
  void add_traffic() {
    std::vector<double> ways(areas_);
    std::vector<double> traffic(areas_);
    for (int index = 0; index < depth(); ++index) {
      layers_[index].for_each([&](int area) {
        ways[area] = index == 0 ? 1 : 0;
        (graph_.neighbours[area] & layer(index - 1)).for_each([&](int nearer) {
          ways[area] += ways[nearer];
        });
      });
    }
    double total = 0;
    for (int index = depth() - 1; index >= 0; --index) {
      const double weight = std::exp2(1.5 * (index + 1 - depth()));
      layers_[index].for_each([&](int area) {
        const double own = weight / std::sqrt(ways[area]);
        total += own;
        traffic[area] += own;
        (graph_.neighbours[area] & layer(index - 1)).for_each([&](int nearer) {
          traffic[nearer] += traffic[area] * ways[nearer] / ways[area];
        });
      });
    }
    add(depth() + std::log2(total) / 1.5);
    for (int front = 0; front < 10; ++front) {
      std::array<double, kGroups> shares{};
      for (int group = 0; group < kGroups; ++group) {
        (layer(front) & groups_[group]).for_each([&](int area) { shares[group] += traffic[area]; });
      }
      std::ranges::sort(shares, std::greater());
      for (int rank = 0; rank < 4; ++rank) {
        add(shares[rank] / total);
      }
    }
  }

  /// `set` has a bit for each group.
  [[nodiscard]] Set areas_of(unsigned set) const {
    Set areas;
    for (; set != 0; set &= set - 1) {
      areas |= groups_[std::countr_zero(set)];
    }
    return areas;
  }

  /// The length of a relaxed game, in which one move takes the whole border and areas outside
  /// `paid` cost no move. It returns two versions, smoothed more and less by the sizes of the last
  /// borders.
  [[nodiscard]] std::array<float, 2> relaxed_game(const Set& paid) const {
    std::array<float, 2> sizes{};
    float moves = 0;
    for (Flood<Words> flood = graph_.start(); flood.border.any();) {
      if (const Set free = flood.border - paid; free.any()) {
        graph_.take(flood, free);
        continue;
      }
      const auto count = static_cast<float>(flood.border.count());
      sizes = {sizes[0] / 4 + count, sizes[1] / 16 + count};
      ++moves;
      graph_.take(flood, flood.border);
    }
    return moves == 0
               ? sizes
               : std::array{moves + std::log2(sizes[0]) / 2, moves + std::log2(sizes[1]) / 4};
  }

  /// One game for each set of groups, sorted among the sets of one size.
  void add_relaxed_games() {
    std::array<std::vector<float>, std::size_t{2} * kGroups> lengths;
    for (unsigned set = 1; set <= kAllGroups; ++set) {
      const auto [soft, hard] = relaxed_game(areas_of(set));
      lengths[2 * std::popcount(set) - 2].push_back(soft);
      lengths[2 * std::popcount(set) - 1].push_back(hard);
    }
    for (std::vector<float>& each : lengths) {
      std::ranges::sort(each);
      out_ = std::ranges::copy(each, out_).out;
    }
  }

  /// The smoothed length of a game whose moves take these sets of colours in turn.
  template <std::size_t Moves>
  [[nodiscard]] float cycle_length(const std::array<Set, Moves>& cycle) const {
    float size = 0;
    std::size_t moves = 0;
    for (Flood<Words> flood = graph_.start(); flood.border.any(); ++moves) {
      const Set taken = flood.border & cycle[moves % Moves];
      size = size / 2 + static_cast<float>(taken.count());
      graph_.take(flood, taken);
    }
    return static_cast<float>(moves) + std::log2(size);
  }

  /// Cycles of two sets of three groups, sorted; then some ranks among those of three sets of two.
  void add_cycles() {
    std::vector<float> halves;
    std::vector<float> thirds;
    for (unsigned first = 1; first < kAllGroups; ++first) {
      const unsigned rest = kAllGroups ^ first;
      if (std::popcount(first) == 3) {
        halves.push_back(cycle_length(std::array{areas_of(first), areas_of(rest)}));
      }
      for (unsigned second = std::popcount(first) == 2 ? rest : 0; second != 0;
           second = (second - 1) & rest) {
        if (std::popcount(second) == 2) {
          thirds.push_back(
              cycle_length(std::array{areas_of(first), areas_of(second), areas_of(rest ^ second)}));
        }
      }
    }
    std::ranges::sort(halves);
    std::ranges::sort(thirds);
    out_ = std::ranges::copy(halves, out_).out;
    for (const int rank : {0, 1, 2, 4, 7, 12, 20, 30, 45, 70}) {
      add(thirds[rank]);
    }
  }

  AreaGraph<Words> graph_;
  std::size_t areas_;
  std::vector<Set> layers_;  ///< The areas of depth 1, 2 and so on.
  std::array<Set, kGroups> groups_{};
  float* out_;
};

}  // namespace

std::array<float, kFeatures> features(const Board& board) {
  std::array<float, kFeatures> values{};
  const AreaMap map(board);
  if (map.sizes.size() > 128) {
    FeatureWriter<kMaxWords>(board, map, values.data()).write();
  } else if (map.sizes.size() > 1) {
    accelerated([&] { FeatureWriter<2>(board, map, values.data()).write(); });
  }
  return values;
}

}  // namespace agon::floodit

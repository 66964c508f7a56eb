// Games from a start position that only repeat an earlier game. They are no new evidence. No I/O.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

namespace agon::judge {

/// While all games between the same agents from one position have had the same scores, only the
/// first is a sample. Once one differs, chance plays a part there, and so all of them are samples.
template <class Sample>
class RepeatFilter {
 public:
  /// Returns the samples that count from now on. `position` is empty for the game's usual start,
  /// where the seeds are a fair draw and every game counts.
  std::vector<Sample> admit(const std::vector<int>& agents, std::optional<std::size_t> position,
                            const std::vector<double>& scores, Sample sample) {
    if (!position) {
      return {std::move(sample)};
    }
    const auto [entry, is_first] = starts_.try_emplace({agents, *position}, Start{scores});
    Start& start = entry->second;
    start.varies = start.varies || scores != start.scores;
    start.held.push_back(std::move(sample));
    ++held_;
    if (!is_first && !start.varies) {
      return {};
    }
    held_ -= static_cast<int>(start.held.size());
    return std::exchange(start.held, {});
  }

  /// How many samples do not count.
  [[nodiscard]] int held() const { return held_; }

 private:
  struct Start {
    std::vector<double> scores;
    bool varies = false;
    std::vector<Sample> held;
  };

  std::map<std::pair<std::vector<int>, std::size_t>, Start> starts_;
  int held_ = 0;
};

}  // namespace agon::judge

#include <agon/games/elimination/shortlist.hpp>
#include <agon/protocol/errors.hpp>

#include <algorithm>

namespace agon::elimination {

Shortlist::Shortlist(const TopSwaps& wanted) : wanted_(wanted) {
  if (wanted.count < 1 || wanted.ties < 1) {
    throw InputError("top_swaps() needs a `count` and `ties` of at least 1");
  }
}

void Shortlist::add(ScoredSwap swap) {
  satisfied_ = satisfied_ || swap.reward >= wanted_.enough;
  const auto better = [](const ScoredSwap& a, const ScoredSwap& b) {
    return a.reward != b.reward ? a.reward > b.reward : a.action < b.action;
  };
  const auto after = std::ranges::upper_bound(swaps_, swap, better);
  const auto first = std::ranges::lower_bound(swaps_, ScoredSwap{-1, swap.reward}, better);
  if (after - first >= wanted_.ties) {
    return;
  }
  const auto surplus = first - swaps_.begin() + wanted_.ties;
  swaps_.insert(after, swap);
  if (surplus < std::ssize(swaps_) && swaps_[surplus].reward == swap.reward) {
    swaps_.erase(swaps_.begin() + surplus);
  }
  if (std::ssize(swaps_) >= wanted_.count) {
    swaps_.resize(wanted_.count);
    floor_ = swaps_.back().reward;
  }
}

}  // namespace agon::elimination

// Many games, stepped together. Nothing here touches Python, so it runs without the GIL.
#pragma once

#include "arrays.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <memory>
#include <mutex>
#include <numeric>
#include <span>
#include <vector>

namespace agon::python {

template <class G>
class Batch {
 public:
  /// Game i starts with `seed + i`, and each later game in its place takes a seed `count` higher.
  Batch(G::Options options, int count, std::uint64_t seed)
      : options_(std::move(options)), slots_(count) {
    for (Slot& slot : slots_) {
      slot.seed = seed++;
      begin(slot);
    }
    const std::vector<int> extents = shape();
    cells_ = std::accumulate(extents.begin(), extents.end(), 1, std::multiplies());
  }

  [[nodiscard]] std::vector<int> shape() const { return Numbers<G>::shape(*slots_[0].game); }
  [[nodiscard]] int action_count() const { return actions_; }

  void observe(std::span<std::uint8_t> boards, std::span<std::int8_t> seats) {
    require_size(boards.size(), cells_);
    require_size(seats.size(), 1);
    const std::scoped_lock lock(mutex_);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      write(slots_[i], &boards[i * cells_]);
      seats[i] = static_cast<std::int8_t>(slots_[i].game->to_move(slots_[i].state));
    }
  }

  /// A game that ends is replaced at once. A bad action changes no game.
  void step(std::span<const std::int64_t> given, std::span<std::uint8_t> boards,
            std::span<float> rewards, std::span<bool> dones) {
    // A copy, since another thread may change the caller's array after it is checked.
    const std::vector<std::int64_t> actions(given.begin(), given.end());
    require_size(boards.size(), cells_);
    for (const std::size_t size : {actions.size(), rewards.size(), dones.size()}) {
      require_size(size, 1);
    }
    for (const std::int64_t action : actions) {
      if (action < 0 || action >= actions_) [[unlikely]] {
        require_range("an action", action, 0, actions_ - 1);
      }
    }
    const std::scoped_lock lock(mutex_);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      Slot& slot = slots_[i];
      // Only a game that was over from its start, like one hand of a natural, has no move to take.
      const bool live = !slot.game->done(slot.state);
      const auto action = Numbers<G>::action(static_cast<int>(actions[i]));
      rewards[i] = static_cast<float>(live ? slot.game->apply(slot.state, action)
                                           : slot.game->score(slot.state, 0));
      dones[i] = slot.game->done(slot.state);
      if (dones[i]) {
        slot.seed += slots_.size();
        begin(slot);
      }
      write(slot, &boards[i * cells_]);
    }
  }

 private:
  struct Slot {
    std::unique_ptr<const G> game;
    G::State state;
    std::uint64_t seed = 0;
  };

  void begin(Slot& slot) const {
    slot.game = std::make_unique<const G>(options_, slot.seed);
    slot.state = slot.game->start();
  }

  void write(const Slot& slot, std::uint8_t* out) const {
    Cells cells;  // NOLINT(*-member-init): the part that is copied gets written
    Numbers<G>::write(*slot.game, slot.state, cells);
    std::memcpy(out, cells.data(), cells_);
  }

  void require_size(std::size_t size, std::size_t each) const {
    if (size != slots_.size() * each) {
      throw InputError(cat("a batch of ", slots_.size(), " games takes ", slots_.size() * each,
                           " values, not ", size));
    }
  }

  G::Options options_;
  std::vector<Slot> slots_;
  std::size_t cells_ = 0;
  int actions_ = Numbers<G>::action_count(G(options_, 0));
  std::mutex mutex_;
};

}  // namespace agon::python

// Many games, stepped together. Nothing here touches Python, so it runs without the GIL.
#pragma once

#include <agon/games/arrays.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/threads/crew.hpp>

#include <memory>
#include <mutex>
#include <span>
#include <vector>

namespace agon::python {

/// Whether a game that is over was stopped by its cap on moves or pieces.
template <class G>
bool is_truncated(const G& game, const typename G::State& state) {
  if constexpr (std::is_same_v<G, Tetris>) {
    return state.placed == game.options().pieces;
  } else if constexpr (std::is_same_v<G, FloodIt>) {
    return game.done(state) && !game.solved(state);
  }
  return false;
}

/// Plays the action with that number, and gives its reward.
template <class G>
int play_number(const G& game, typename G::State& state, int number) {
  if constexpr (std::is_same_v<G, Tetris>) {
    return game.place(state, ArrayForm<G>::landing(state, number));
  } else {
    return game.apply(state, number);
  }
}

/// Calls `visit(action, reward)` for each action that scores.
template <class G, class Visit>
void for_each_reward(const G& game, const typename G::State& state, Visit visit) {
  if constexpr (std::is_same_v<G, Elimination>) {
    const int cells = game.options().size * game.options().size;
    std::vector<Elimination::ScoredSwap> swaps;
    game.scored_swaps(state, swaps);
    for (const auto [action, reward] : swaps) {
      visit(action, reward);
      visit(action % cells * cells + action / cells, reward);
    }
  } else {
    for (int number = 0; number < ArrayForm<G>::action_count(game); ++number) {
      typename G::State next = state;
      visit(number, play_number(game, next, number));
    }
  }
}

/// Marks the actions worth playing, of which there is at least one. `mask` must be all false.
template <class G>
void mark_actions(const G& game, const typename G::State& state, bool* mask) {
  if constexpr (std::is_same_v<G, Elimination>) {
    mask[0] = true;
    for_each_reward(game, state, [&](int action, int /*reward*/) { mask[action] = true; });
  } else if constexpr (std::is_same_v<G, Tetris>) {
    const tetris::Piece start = Tetris::piece(state);
    for (int number = 0; number < distinct_rotations(start.shape) * tetris::kWidth; ++number) {
      const tetris::Piece end = ArrayForm<G>::landing(state, number);
      mask[number] = end.x == number % tetris::kWidth &&
                     end.rotation == (start.rotation + number / tetris::kWidth) % 4;
    }
  } else {
    std::vector<int> actions;
    game.moves(state, actions);
    mask[0] = actions.empty();
    for (const int action : actions) {
      mask[action] = true;
    }
  }
}

template <class G>
class Batch {
 public:
  /// Game i starts with `seed + i`, and each later game in its place takes a seed `count` higher.
  Batch(G::Options options, int count, std::uint64_t seed, int threads)
      : options_(std::move(options)), slots_(count), crew_(std::min(threads, count)) {
    for (Slot& slot : slots_) {
      slot.seed = seed++;
      begin(slot);
    }
    cells_ = board_array(*slots_[0].game, slots_[0].state).size();
    final_boards_.resize(count * cells_);
  }

  [[nodiscard]] std::vector<int> shape() const { return ArrayForm<G>::shape(*slots_[0].game); }
  [[nodiscard]] int action_count() const { return actions_; }

  void observe(std::span<std::uint8_t> boards, std::span<std::int8_t> seats) {
    require_size(boards.size(), cells_);
    require_size(seats.size(), 1);
    for_each_slot([&](const Slot& slot, std::size_t i) {
      write(slot, &boards[i * cells_]);
      seats[i] = static_cast<std::int8_t>(slot.game->to_move(slot.state));
    });
  }

  /// The last board of the game that ended last in each slot, and whether it was truncated.
  void endings(std::span<std::uint8_t> boards, std::span<bool> truncated) {
    require_size(boards.size(), cells_);
    require_size(truncated.size(), 1);
    for_each_slot([&](const Slot& slot, std::size_t i) {
      std::copy_n(&final_boards_[i * cells_], cells_, &boards[i * cells_]);
      truncated[i] = slot.was_truncated;
    });
  }

  /// `rewards` must be all zeros.
  void rewards(std::span<std::int32_t> rewards) {
    require_size(rewards.size(), actions_);
    for_each_slot([&](const Slot& slot, std::size_t i) {
      if (!slot.game->done(slot.state)) {
        for_each_reward(*slot.game, slot.state,
                        [&](int action, int reward) { rewards[i * actions_ + action] = reward; });
      }
    });
  }

  /// `masks` must be all false.
  void action_masks(std::span<bool> masks) {
    require_size(masks.size(), actions_);
    for_each_slot([&](const Slot& slot, std::size_t i) {
      mark_actions(*slot.game, slot.state, &masks[i * actions_]);
    });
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
    for_each_slot([&](Slot& slot, std::size_t i) {
      // A game can be over from its start, such as a single Blackjack hand that is a natural.
      const bool live = !slot.game->done(slot.state);
      rewards[i] = static_cast<float>(
          live ? play_number(*slot.game, slot.state, static_cast<int>(actions[i]))
               : slot.game->score(slot.state, 0));
      dones[i] = slot.game->done(slot.state);
      if (dones[i]) {
        write(slot, &final_boards_[i * cells_]);
        slot.was_truncated = is_truncated(*slot.game, slot.state);
        slot.seed += slots_.size();
        begin(slot);
      }
      write(slot, &boards[i * cells_]);
    });
  }

 private:
  struct Slot {
    std::unique_ptr<const G> game;
    G::State state;
    std::uint64_t seed = 0;
    bool was_truncated = false;
  };

  /// Each thread always takes the same games, which keeps them in its cache.
  template <class Work>
  void for_each_slot(const Work& work) {
    const std::scoped_lock lock(mutex_);
    const std::size_t threads = crew_.size();
    crew_.run([&](std::size_t thread) {
      const std::size_t end = slots_.size() * (thread + 1) / threads;
      for (std::size_t i = slots_.size() * thread / threads; i < end; ++i) {
        work(slots_[i], i);
      }
    });
  }

  void begin(Slot& slot) const {
    slot.game = std::make_unique<const G>(options_, slot.seed);
    slot.state = slot.game->start();
  }

  void write(const Slot& slot, std::uint8_t* out) const {
    ArrayCells cells;  // NOLINT(*-member-init): the part that is copied gets written
    ArrayForm<G>::write(*slot.game, slot.state, cells);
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
  std::vector<std::uint8_t> final_boards_;
  std::size_t cells_ = 0;
  int actions_ = ArrayForm<G>::action_count(G(options_, 0));
  Crew crew_;
  std::mutex mutex_;
};

}  // namespace agon::python

// Many games, stepped together. Nothing here touches Python, so it runs without the GIL.
#pragma once

#include <agon/games/arrays.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/search/accelerate.hpp>
#include <agon/threads/crew.hpp>

#include <mutex>
#include <optional>
#include <span>
#include <vector>

namespace agon::python {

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

  /// A game that ends is replaced at once. A bad action changes no game. A game for which
  /// `dones` is true at the call is not stepped.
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
    for_each_slot</*kIsHot=*/true>([&](Slot& slot, std::size_t i) {
      if (std::exchange(dones[i], false)) {
        rewards[i] = 0;
        write(slot, &boards[i * cells_]);
        return;
      }
      // A game can be over from its start, such as a single Blackjack hand that is a natural.
      const bool live = !slot.game->done(slot.state);
      rewards[i] = static_cast<float>(
          live ? play_number(*slot.game, slot.state, static_cast<int>(actions[i]))
               : slot.game->score(slot.state, 0));
      if constexpr (requires { slot.game->forget_past(slot.state); }) {
        slot.game->forget_past(slot.state);
      }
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
    std::optional<G> game;
    G::State state;
    std::uint64_t seed = 0;
    bool was_truncated = false;
  };

  /// Each thread always takes the same games, which keeps them in its cache.
  template <bool kIsHot = false, class Work>
  void for_each_slot(const Work& work) {
    const std::scoped_lock lock(mutex_);
    const std::size_t threads = crew_.size();
    crew_.run([&](std::size_t thread) {
      const std::size_t end = slots_.size() * (thread + 1) / threads;
      const auto work_on_all = [&] {
        for (std::size_t i = slots_.size() * thread / threads; i < end; ++i) {
          work(slots_[i], i);
        }
      };
      if constexpr (kIsHot) {
        accelerated(work_on_all);
      } else {
        work_on_all();
      }
    });
  }

  void begin(Slot& slot) const {
    slot.game.emplace(options_, slot.seed);
    slot.state = slot.game->start();
  }

  void write(const Slot& slot, std::uint8_t* out) const {
    ArrayCells cells;  // NOLINT(*-member-init): the part that is copied gets written
    ArrayForm<G>::write(*slot.game, slot.state, cells);
    constexpr std::size_t kFewCells = 3;
    if (cells_ == kFewCells) {  // As in Blackjack, where a call of memcpy is a tenth of a step.
      std::copy_n(cells.begin(), kFewCells, out);
    } else {
      std::memcpy(out, cells.data(), cells_);
    }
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

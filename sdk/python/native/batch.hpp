// Many games, stepped together. Nothing here calls Python, so it runs without the GIL.
#pragma once

#include "batch_crew.hpp"
#include "numpy.hpp"
#include "playing.hpp"

#include <agon/protocol/text.hpp>

#include <cstring>
#include <optional>
#include <vector>

namespace agon::python {

template <class G>
class Batch {
  using Form = ArrayForm<G>;

 public:
  /// Game i starts with `seed + i`, and each game that replaces it takes a seed `count` higher.
  Batch(const std::string& options, int count, std::uint64_t seed, int threads)
      : crew_(count, threads),
        options_(G::Codec::read_options(all_options<G>(options))),
        slots_(count) {
    for (Slot& slot : slots_) {
      slot.seed = seed++;
      begin(slot);
    }
    cells_ = board_array(*slots_[0].game, slots_[0].state).size();
    final_boards_.resize(count * cells_);
  }

  [[nodiscard]] std::vector<int> shape() const { return Form::shape(*slots_[0].game); }
  [[nodiscard]] int action_count() const { return actions_; }

  void observe(const Array<std::uint8_t>& boards_out, const Array<std::int8_t>& seats_out) {
    std::uint8_t* const boards = values_of(boards_out, cells_);
    std::int8_t* const seats = values_of(seats_out, 1);
    crew_.for_each(slots_, [&](const Slot& slot, std::size_t i) {
      write(slot, &boards[i * cells_]);
      seats[i] = static_cast<std::int8_t>(slot.game->to_move(slot.state));
    });
  }

  /// The last board of the game that ended last in each slot, and whether it was truncated.
  void endings(const Array<std::uint8_t>& boards_out, const Array<bool>& truncated_out) {
    std::uint8_t* const boards = values_of(boards_out, cells_);
    bool* const truncated = values_of(truncated_out, 1);
    crew_.for_each(slots_, [&](const Slot& slot, std::size_t i) {
      std::copy_n(&final_boards_[i * cells_], cells_, &boards[i * cells_]);
      truncated[i] = slot.was_truncated;
    });
  }

  /// `out` must be all zeros.
  void rewards(const Array<std::int32_t>& out) {
    std::int32_t* const rewards = values_of(out, actions_);
    crew_.for_each(slots_, [&](const Slot& slot, std::size_t i) {
      if (!slot.game->done(slot.state)) {
        Form::for_each_reward(*slot.game, slot.state, [&](int action, int reward) {
          rewards[i * actions_ + action] = reward;
        });
      }
    });
  }

  /// `out` must be all false.
  void action_masks(const Array<bool>& out) {
    bool* const masks = values_of(out, actions_);
    crew_.for_each(slots_, [&](const Slot& slot, std::size_t i) {
      Form::mark(*slot.game, slot.state, &masks[i * actions_]);
    });
  }

  /// A game that ends is replaced at once. A bad action changes no game. A game for which
  /// `dones_out` is true at the call is not stepped.
  void step(const Array<const std::int64_t>& given, const Array<std::uint8_t>& boards_out,
            const Array<float>& rewards_out, const Array<bool>& dones_out) {
    // A copy, since another thread may change the caller's array after it is checked.
    const std::vector<std::int64_t> actions(values_of(given, 1), given.data() + given.size());
    std::uint8_t* const boards = values_of(boards_out, cells_);
    float* const rewards = values_of(rewards_out, 1);
    bool* const dones = values_of(dones_out, 1);
    for (const std::int64_t action : actions) {
      if (action < 0 || action >= actions_) [[unlikely]] {
        require_range("an action", action, 0, actions_ - 1);
      }
    }
    crew_.for_each</*kIsHot=*/true>(slots_, [&](Slot& slot, std::size_t i) {
      if (std::exchange(dones[i], false)) {
        rewards[i] = 0;
        write(slot, &boards[i * cells_]);
        return;
      }
      // A game can be over from its start, such as a single Blackjack hand that is a natural.
      const bool live = !slot.game->done(slot.state);
      rewards[i] =
          static_cast<float>(live ? Form::play(*slot.game, slot.state, static_cast<int>(actions[i]))
                                  : slot.game->score(slot.state, 0));
      if constexpr (requires { slot.game->forget_past(slot.state); }) {
        slot.game->forget_past(slot.state);
      }
      dones[i] = slot.game->done(slot.state);
      if (dones[i]) {
        write(slot, &final_boards_[i * cells_]);
        slot.was_truncated = Form::is_truncated(*slot.game, slot.state);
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

  void begin(Slot& slot) const {
    slot.game.emplace(options_, slot.seed);
    slot.state = slot.game->start();
  }

  void write(const Slot& slot, std::uint8_t* out) const {
    ArrayCells cells;  // NOLINT(*-member-init): the part that is copied gets written
    Form::write(*slot.game, slot.state, cells);
    constexpr std::size_t kFewCells = 3;
    if (cells_ == kFewCells) {  // As in Blackjack, where a call of memcpy is a tenth of a step.
      std::copy_n(cells.begin(), kFewCells, out);
    } else {
      std::memcpy(out, cells.data(), cells_);
    }
  }

  /// Throws InputError unless the array has `each` values for each game.
  template <class T>
  T* values_of(const Array<T>& array, std::size_t each) const {
    if (array.size() != slots_.size() * each) {
      throw InputError(cat("a batch of ", slots_.size(), " games takes ", slots_.size() * each,
                           " values, not ", array.size()));
    }
    return array.data();
  }

  BatchCrew crew_;
  G::Options options_;
  std::vector<Slot> slots_;
  std::vector<std::uint8_t> final_boards_;
  std::size_t cells_ = 0;
  int actions_ = Form::action_count(G(options_, 0));
};

}  // namespace agon::python

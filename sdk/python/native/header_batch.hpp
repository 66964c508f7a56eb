// Many games of one header game, stepped together.
#pragma once

#include "batch_crew.hpp"
#include "header_values.hpp"

#include <agon/header/values.hpp>

namespace agon::python {

/// Each method takes NumPy arrays with one item for each game, and works without the GIL.
class HeaderBatch {
 public:
  /// Game i is a copy of `starts[i % starts.size()]`, with the seed `seed + i`.
  HeaderBatch(const std::vector<CheckedEnv*>& starts, int count, std::uint64_t seed, int threads)
      : crew_(count, threads), game_(&starts.at(0)->game()), seats_((*starts[0])->seats()) {
    for (int index = 0; index < count; ++index) {
      slots_.push_back({*starts[index % starts.size()], seed + index, Rng(seed + index, 1)});
      begin(slots_.back());
    }
    last_scores_.resize(slots_.size() * seats_);
  }

  void observe(nb::handle observations, nb::handle seats) {
    const ArrayBytes seen(observations, slots_.size() * game_->observation->size);
    const ArrayBytes movers(seats, slots_.size());
    const nb::gil_scoped_release unlocked;
    crew_.for_each(slots_, [&](Slot& slot, std::size_t index) {
      movers.data<std::int8_t>()[index] = static_cast<std::int8_t>(slot.env->to_move());
      slot.env.observe(slot.env.viewer(), seen.data() + index * game_->observation->size);
    });
  }

  /// An item is a score for each seat. `last` is for the game that ended last at that index.
  void scores(nb::handle present, nb::handle last) {
    const ArrayBytes now(present, last_scores_.size() * sizeof(double));
    const ArrayBytes before(last, last_scores_.size() * sizeof(double));
    const nb::gil_scoped_release unlocked;
    crew_.for_each(slots_, [&](Slot& slot, std::size_t index) {
      write_scores(slot, now.data<double>() + index * seats_);
      std::copy_n(&last_scores_[index * seats_], seats_, before.data<double>() + index * seats_);
    });
  }

  void search(Search method, nb::handle actions) {
    const ArrayBytes chosen(actions, slots_.size() * game_->action->size);
    const SearchOptions options{.samples = method == Search::mcts ? 1000 : 8};
    const nb::gil_scoped_release unlocked;
    crew_.for_each(slots_, [&](Slot& slot, std::size_t index) {
      slot.env->search(method, slot.rng(), options, chosen.data() + index * game_->action->size);
      slot.env->require_ok();
    });
  }

  /// A game that ends is replaced at once. An illegal action changes no game.
  void step(nb::handle given, nb::handle observations, nb::handle rewards, nb::handle dones) {
    const std::size_t size = game_->action->size;
    const ArrayBytes bytes(given, slots_.size() * size, PyBUF_SIMPLE);
    const ArrayBytes seen(observations, slots_.size() * game_->observation->size);
    const ArrayBytes gained(rewards, slots_.size() * sizeof(float));
    const ArrayBytes ended(dones, slots_.size());
    const nb::gil_scoped_release unlocked;
    // A copy, since another thread may change the caller's array after it is checked.
    const std::vector actions(bytes.data(), bytes.data() + slots_.size() * size);
    crew_.for_each(slots_, [&](Slot& slot, std::size_t index) {
      const std::byte* const action = &actions[index * size];
      if (!is_valid(*game_->action, action) || !slot.env->accepts(action)) {
        throw InputError(cat("the action for game ", index, " is illegal"));
      }
    });
    crew_.for_each(slots_, [&](Slot& slot, std::size_t index) {
      std::byte* const observation = seen.data() + index * game_->observation->size;
      bool& is_done = ended.data<bool>()[index];
      gained.data<float>()[index] =
          static_cast<float>(slot.env->advance(&actions[index * size], observation, is_done));
      slot.env->require_ok();
      if (is_done) {
        write_scores(slot, &last_scores_[index * seats_]);
        slot.seed += slots_.size();
        begin(slot);
        slot.env.observe(slot.env.viewer(), observation);
      }
    });
  }

 private:
  struct Slot {
    CheckedEnv env;
    std::uint64_t seed;
    Rng rng;
  };

  /// A game that is over from its start is skipped.
  void begin(Slot& slot) const {
    constexpr int kMostSkipped = 1000;
    for (int skipped = 0; skipped < kMostSkipped; ++skipped, slot.seed += slots_.size()) {
      slot.env.reset(slot.seed);
      if (!slot.env.done()) {
        return;
      }
    }
    throw InputError("every game is over before its first move");
  }

  void write_scores(Slot& slot, double* scores) const {
    for (int seat = 0; seat < seats_; ++seat) {
      scores[seat] = slot.env.score(seat);
    }
  }

  BatchCrew crew_;
  const AnyGame* game_;
  int seats_;
  std::vector<Slot> slots_;
  std::vector<double> last_scores_;
};

}  // namespace agon::python

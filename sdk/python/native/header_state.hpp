// The position of a header game that a Python environment holds, and a batch of them.
#pragma once

#include <agon/header/any_game.hpp>
#include <agon/header/values.hpp>
#include <agon/protocol/text.hpp>
#include <agon/settings.hpp>
#include <agon/threads/crew.hpp>

#include <mutex>

namespace agon::python {

struct HeaderState {
  HeaderState(const AnyGame& its_game, std::unique_ptr<AnyEnv> its_env)
      : game(&its_game), env(std::move(its_env)) {}

  [[nodiscard]] HeaderState copy() const { return {*game, std::unique_ptr<AnyEnv>(env->copy())}; }
  /// The seat whose observation is the default one.
  [[nodiscard]] int viewer() const { return std::max(0, env->to_move()); }
  [[nodiscard]] int checked(int seat) const {
    if (seat < 0 || seat >= env->seats()) [[unlikely]] {
      require_range("a seat", seat, 0, env->seats() - 1);
    }
    return seat;
  }

  const AnyGame* game;
  std::unique_ptr<AnyEnv> env;
};

/// Nothing here touches Python, so it runs without the GIL. Each pointer is to one item a game.
class HeaderBatch {
 public:
  /// Game i is a copy of `starts[i % starts.size()]`, with the seed `seed + i`.
  HeaderBatch(const std::vector<HeaderState*>& starts, int count, std::uint64_t seed, int threads)
      : game_(starts.at(0)->game),
        seats_(starts[0]->env->seats()),
        crew_(std::min(threads, count)) {
    for (int index = 0; index < count; ++index) {
      Slot& slot = slots_.emplace_back(starts[index % starts.size()]->copy().env, seed + index,
                                       Rng(seed + index, 1));
      begin(slot);
    }
    last_scores_.resize(slots_.size() * seats_);
  }

  [[nodiscard]] const AnyGame& game() const { return *game_; }
  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  [[nodiscard]] int seats() const { return seats_; }

  void observe(std::byte* observations, std::int8_t* seats) {
    for_each_slot([&](Slot& slot, std::size_t index) {
      seats[index] = static_cast<std::int8_t>(slot.env->to_move());
      write(slot, index, observations);
    });
  }

  /// `present` and `last` have a score for each seat of each game.
  void scores(double* present, double* last) {
    for_each_slot([&](Slot& slot, std::size_t index) {
      write_scores(slot, present + index * seats_);
      std::copy_n(&last_scores_[index * seats_], seats_, last + index * seats_);
    });
  }

  void search(Search method, std::byte* actions) {
    const SearchOptions options{.samples = method == Search::mcts ? 1000 : 8};
    for_each_slot([&](Slot& slot, std::size_t index) {
      slot.env->search(method, slot.rng(), options, actions + index * game_->action->size);
    });
  }

  /// A game that ends is replaced at once. An illegal action changes no game.
  void step(const std::byte* given, std::byte* observations, float* rewards, bool* dones) {
    const std::size_t size = game_->action->size;
    // A copy, since another thread may change the caller's array after it is checked.
    const std::vector actions(given, given + slots_.size() * size);
    for_each_slot([&](Slot& slot, std::size_t index) {
      if (!is_valid(*game_->action, &actions[index * size]) ||
          !slot.env->accepts(&actions[index * size])) {
        throw InputError(cat("the action for game ", index, " is illegal"));
      }
    });
    for_each_slot([&](Slot& slot, std::size_t index) {
      rewards[index] = static_cast<float>(slot.env->advance(
          &actions[index * size], observations + index * game_->observation->size, dones[index]));
      if (dones[index]) {
        write_scores(slot, &last_scores_[index * seats_]);
        slot.seed += slots_.size();
        begin(slot);
        write(slot, index, observations);
      }
    });
  }

 private:
  struct Slot {
    Slot(std::unique_ptr<AnyEnv> its_env, std::uint64_t its_seed, Rng its_rng)
        : env(std::move(its_env)), seed(its_seed), rng(its_rng) {}

    std::unique_ptr<AnyEnv> env;
    std::uint64_t seed;
    Rng rng;
  };

  template <class Work>
  void for_each_slot(const Work& work) {
    const std::scoped_lock lock(mutex_);
    const std::size_t threads = crew_.size();
    crew_.run([&](std::size_t thread) {
      const std::size_t end = slots_.size() * (thread + 1) / threads;
      for (std::size_t index = slots_.size() * thread / threads; index < end; ++index) {
        work(slots_[index], index);
        slots_[index].env->require_ok();
      }
    });
  }

  /// A game that is over from its start is skipped.
  void begin(Slot& slot) const {
    constexpr int kMostSkipped = 1000;
    for (int skipped = 0; skipped < kMostSkipped; ++skipped, slot.seed += slots_.size()) {
      slot.env->reset(slot.seed);
      slot.env->require_ok();
      if (!slot.env->movers().empty()) {
        return;
      }
    }
    throw InputError("every game is over before its first move");
  }

  void write(Slot& slot, std::size_t index, std::byte* observations) const {
    slot.env->observe(slot.env->to_move(), observations + index * game_->observation->size);
  }

  void write_scores(Slot& slot, double* scores) const {
    for (int seat = 0; seat < seats_; ++seat) {
      scores[seat] = slot.env->score(seat);
    }
  }

  const AnyGame* game_;
  int seats_;
  std::vector<Slot> slots_;
  std::vector<double> last_scores_;
  Crew crew_;
  std::mutex mutex_;
};

}  // namespace agon::python

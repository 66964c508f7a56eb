// A header game behind virtual functions. The referee, the reference agents, Python and the C
// interface are written once against this, so a game's own build compiles little.
//
// The game may be in a shared library with a C++ runtime of its own. So no exception crosses this
// interface: a failed call sets `failure`, and the caller calls require_ok(). CheckedEnv does
// that for the usual calls.
#pragma once

#include <agon/header/fields.hpp>
#include <agon/header/grid.hpp>
#include <agon/header/search_options.hpp>
#include <agon/header/types.hpp>
#include <agon/protocol/errors.hpp>

#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace agon {

enum class Search : std::uint8_t { random, greedy, sampled, mcts };
inline constexpr std::array kSearchNames{"random", "greedy", "sampled", "mcts"};

/// Env<G>, with values as the bytes that AnyGame's types describe.
class AnyEnv {
 public:
  virtual ~AnyEnv() = default;

  [[nodiscard]] virtual AnyEnv* copy() const = 0;
  virtual void reset(std::uint64_t seed) = 0;
  virtual void restore(const void* observation, int seat, std::uint64_t seed) = 0;
  /// Returns the mover's reward.
  virtual double step(const void* action) = 0;
  /// Whether step() would take the action.
  virtual bool accepts(const void* action) = 0;
  /// A batch's step, in one call. The action must be legal. Unless the game ends, this writes the
  /// next mover's observation.
  virtual double advance(const void* action, void* observation, bool& is_done) = 0;
  /// Tells the rules, if they ask to be told, that the seat has forfeited. No round may be open.
  virtual void forfeit(int seat) = 0;
  virtual void seed_chance(std::uint64_t seed) = 0;

  [[nodiscard]] virtual int seats() const = 0;
  [[nodiscard]] virtual int to_move() const = 0;
  [[nodiscard]] virtual Seats movers() const = 0;
  virtual double score(int seat) = 0;
  virtual void observe(int seat, void* observation) = 0;
  virtual bool legal(int seat, const void* action) = 0;
  /// The bytes last until this thread's next call.
  virtual std::span<const std::byte> moves(int seat) = 0;
  /// An action for the seat to move.
  virtual void search(Search method, std::uint64_t seed, const SearchOptions& options,
                      void* action) = 0;
  /// Each writes an action. The second returns false if the game has no largest_action().
  virtual void default_action(void* action) = 0;
  virtual bool largest_action(void* action) = 0;
  /// All that changes in a match.
  virtual std::span<std::byte> position() = 0;
  /// The position as the game draws it. The text lasts until this thread's next call.
  virtual const char* text() = 0;

  // These two are for the game's own program. `seat` is kNobody for the whole position.
  virtual void draw(int seat, Picture& picture) = 0;
  virtual void describe(int seat, const void* action, std::string& words) = 0;

  /// Throws an InputError if a call has failed since the last check.
  void require_ok() {
    if (failure_ != nullptr) [[unlikely]] {
      throw InputError(std::exchange(failure_, nullptr));
    }
  }

 protected:
  const char* failure_ = nullptr;
};

/// The bytes of one value, aligned for any field.
class AnyValue {
 public:
  explicit AnyValue(const Type& type) : words_(type.size / sizeof(Word) + 1) {}

  void* get() { return words_.data(); }
  [[nodiscard]] const void* get() const { return words_.data(); }

 private:
  using Word = std::max_align_t;
  std::vector<Word> words_;
};

struct AnyGame {
  /// It changes with AnyEnv, AnyGame and Type.
  static constexpr int kVersion = 1;

  int version = kVersion;
  const Type* observation = nullptr;
  const Type* action = nullptr;
  bool has_secrets = false;
  bool moves_at_once = false;
  bool lists_moves = false;
  /// `setup` is JSON text with `options`, `seats`, and maybe `map`. If it has `"complete":true`,
  /// the options must be exactly the game's. Returns null, and sets `failure`, if the rules refuse.
  AnyEnv* (*make_env)(const char* setup, std::uint64_t seed, const char** failure) = nullptr;

  [[nodiscard]] Json action_json(const void* value) const;
  /// Throws InputError unless `json` has the form of an action.
  [[nodiscard]] AnyValue read_action(const Json& json) const;
};

/// An AnyEnv and its game, as a value that can be copied. Each method throws an InputError if the
/// rules fail, or if the match has no such seat.
class CheckedEnv {
 public:
  /// `setup` is as for AnyGame::make_env.
  CheckedEnv(const AnyGame& game, const Json& setup, std::uint64_t seed);
  CheckedEnv(const CheckedEnv& other) : game_(other.game_), env_(other.env_->copy()) {}
  CheckedEnv(CheckedEnv&&) = default;
  CheckedEnv& operator=(CheckedEnv&&) = default;

  [[nodiscard]] const AnyGame& game() const { return *game_; }
  /// For the calls that cannot fail, and those that require_ok() checks later.
  AnyEnv* operator->() const { return env_.get(); }

  [[nodiscard]] bool done() const { return env_->movers().empty(); }
  /// The seat to move, or seat 0 when the game is over.
  [[nodiscard]] int viewer() const { return std::max(0, env_->to_move()); }
  [[nodiscard]] double score(int seat) const { return checked(env_->score(existing(seat))); }
  [[nodiscard]] bool accepts(const void* action) const { return checked(env_->accepts(action)); }
  [[nodiscard]] std::string text() const { return checked(env_->text()); }
  void observe(int seat, void* observation) const;
  [[nodiscard]] Json observation(int seat) const;
  /// None when the game is over. The bytes last until this thread's next call.
  [[nodiscard]] std::span<const std::byte> moves(int seat) const;
  [[nodiscard]] AnyValue search(Search method, std::uint64_t seed,
                                const SearchOptions& options = {}) const;

  void reset(std::uint64_t seed);
  double step(const void* action) { return checked(env_->step(action)); }
  void restore(const Json& seen, int seat, std::uint64_t seed);
  /// Draws again all that `seat` cannot know.
  void resample(int seat, std::uint64_t seed);

 private:
  template <class Result>
  [[nodiscard]] Result checked(Result result) const {
    env_->require_ok();
    return result;
  }
  [[nodiscard]] int existing(int seat) const;

  const AnyGame* game_;
  std::unique_ptr<AnyEnv> env_;
};

/// The game in a built agon_game.so. The library stays loaded. Throws InputError.
const AnyGame& load_game(const std::string& library);
/// The path of that library in an agent's match; empty unless that is of a header game.
std::string library_of_this_match();

/// The main function of a game's program. Its first argument is `referee`, `check`, or the name of
/// a Search, which it plays as a reference agent.
int run_game_program(const AnyGame& game, int argc, char** argv);

namespace detail {

/// The setup that make_env() was given. `options` points to the game's struct of that type.
void read_setup(const char* text, const Type& type, void* options, int& seats, GameMap& map);
/// The message of the exception that is being handled. It lasts until this thread's next call.
const char* current_failure();

}  // namespace detail
}  // namespace agon

#include <agon/games/elimination/rules.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <algorithm>
#include <stdexcept>

namespace agon {
namespace {

Elimination::Options checked(const Elimination::Options& options) {
  require_range("size", options.size, elimination::kMinSize, elimination::kMaxSize);
  require_range("colors", options.colors, elimination::kMinColors, elimination::kMaxColors);
  require_range("rounds", options.rounds, 1, Elimination::kMaxRounds);
  return options;
}

}  // namespace

Elimination::Elimination(const Options& options, Seed seed, const elimination::Engine& engine)
    : options_(checked(options)),
      seed_(seed),
      engine_(&engine),
      turns_(2 * options.rounds + (options.ending == Ending::saiblo ? 1 : 0)),
      table_(options.size, options.colors, seed) {}

Position<Elimination> Elimination::restore(const Options& options, const Observation& seen,
                                           Rng& /*rng*/,
                                           const std::shared_ptr<const Elimination>& previous) {
  const bool fits = previous && previous->options_ == options && previous->seed_ == seen.seed;
  auto game = fits ? previous : std::make_shared<const Elimination>(options, seen.seed);
  require_range("the board's size", seen.board.size(), options.size, options.size);
  require_range("moves_left", seen.moves_left, 0, game->turns_);
  constexpr int kMaxSheets = 50'000'000;
  require_range("sheets", seen.sheets, 1, kMaxSheets);
  const State state{seen.board, seen.scores, game->turns_ - seen.moves_left, seen.sheets};
  if (!game->is_at_rest(state.board)) {
    throw InputError("the board holds a run of three, so it cannot be a position between moves");
  }
  return {std::move(game), state};
}

Elimination::State Elimination::start() const {
  State state;
  std::copy_n(table_.sheets[state.sheets++].begin(), options_.size, state.board.columns());
  engine_->settle(table_, state.board, state.sheets);
  return state;
}

Elimination::Observation Elimination::observe(const State& state, int /*seat*/) const {
  return {state.board, state.scores, turns_ - state.turn, seed_, state.sheets};
}

bool Elimination::is_at_rest(Board board) const {
  int sheet = 0;
  return engine_->settle(table_, board, sheet) == 0;
}

int Elimination::apply_with_runs(State& state, Action action) const {
  swap(state.board, action);
  const int reward = engine_->settle(table_, state.board, state.sheets);
  state.scores[state.turn++ & 1] += reward;
  return reward;
}

void Elimination::moves(const State& state, std::vector<Action>& actions) const {
  std::vector<ScoredSwap> swaps;
  scored_swaps(state, swaps);
  actions.assign(1, 0);
  for (const ScoredSwap& each : swaps) {
    actions.push_back(each.action);
  }
  std::ranges::sort(actions);
}

void Elimination::swap(Board& board, Action action) const {
  const auto [a, b] = table_.spots_of(action);
  elimination::Word* columns = board.columns();
  const auto change =
      (columns[a.column] >> a.shift ^ columns[b.column] >> b.shift) & elimination::kCell;
  columns[a.column] ^= change << a.shift;
  columns[b.column] ^= change << b.shift;
}

Elimination::Action Elimination::coord_to_num(const Coords& coords) const {
  Action action = 0;
  for (const int coord : coords) {
    if (coord < 0 || coord >= options_.size) {
      throw std::out_of_range(
          cat("rows and columns run from 0 to ", options_.size - 1, ", not ", coord));
    }
    action = action * options_.size + coord;
  }
  return action;
}

Elimination::Coords Elimination::num_to_coord(Action action) const {
  if (action < 0 || action >= action_count()) {
    throw std::out_of_range(cat("actions run from 0 to ", action_count() - 1, ", not ", action));
  }
  const int size = options_.size;
  return {action / table_.area / size, action / table_.area % size, action / size % size,
          action % size};
}

}  // namespace agon

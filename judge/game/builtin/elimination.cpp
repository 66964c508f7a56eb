#include "judge/game/builtin/adapter.hpp"
#include "judge/game/builtin/elimination_replay.hpp"
#include "judge/game/builtin/games.hpp"
#include "judge/game/builtin/tiles.hpp"

#include <agon/games/elimination/arrays.hpp>
#include <agon/games/elimination/rules.hpp>
#include <agon/protocol/text_file.hpp>

namespace agon::judge {
namespace {

/// For each column that a wave changes: its number, a bit for each removed row, and the new cells.
OrderedJson wave_json(const elimination::Cells& removed, const Elimination::Board& after) {
  OrderedJson::array_t columns;
  for (int column = 0; column < elimination::kMaxSize; ++column) {
    unsigned rows = 0;
    std::string fresh;
    for (elimination::Word left = removed[column]; left != 0; left &= left - 1) {
      rows |= 1U << std::countr_zero(left) / elimination::kCellBits;
      fresh += static_cast<char>('0' + after.at(static_cast<int>(fresh.size()), column));
    }
    if (rows != 0) {
      columns.push_back(OrderedJson::array({column, rows, std::move(fresh)}));
    }
  }
  return columns;
}

struct EliminationPresenter final : BuiltinPresenter<Elimination> {
  using BuiltinPresenter::BuiltinPresenter;

  /// The cells about to be swapped are in brackets.
  std::string draw(const Json* next, bool color) override {
    const int size = game_.options().size;
    const auto [r1, c1, r2, c2] =
        next != nullptr ? game_.num_to_coord(read(*next)) : Game::Coords{-1, -1, -1, -1};
    std::string text = "  ";
    for (int column = 0; column < size; ++column) {
      text += fmt::format("{:3}", column);
    }
    for (int row = 0; row < size; ++row) {
      text += fmt::format("\n{:2} ", row);
      for (int column = 0; column < size; ++column) {
        const bool swapped = (row == r1 && column == c1) || (row == r2 && column == c2);
        const int cell = state_.board.at(row, column);
        const std::string label = swapped ? fmt::format("[{}]", cell) : fmt::format(" {} ", cell);
        text += tile(swapped && color ? "\x1b[1;7m" + label : label, cell, color);
      }
    }
    return text + '\n';
  }

  /// view/web/pages/games/elimination.js describes it.
  OrderedJson scene(const Json* next, std::optional<int> /*viewer*/) override {
    OrderedJson scene{{"board", join(state_.board.rows(), "")}};
    if (Game::State played = state_; next != nullptr) {
      scene["swap"] = swapped_cells(read(*next));
      OrderedJson& waves = scene["waves"] = OrderedJson::array();
      game_.apply(played, read(*next),
                  [&](const elimination::Cells& removed, const Game::Board& after) {
                    waves.push_back(wave_json(removed, after));
                  });
    }
    return scene;
  }

  /// In place of the waves it has only their new cells. Only the first has the board.
  OrderedJson brief_scene(const Json& next, bool is_first) override {
    std::string fresh;
    Game::State played = state_;
    game_.apply(played, read(next),
                [&](const elimination::Cells& removed, const Game::Board& after) {
                  for (int column = 0; column < game_.options().size; ++column) {
                    for (int row = 0; row < std::popcount(removed[column]); ++row) {
                      fresh += static_cast<char>('0' + after.at(row, column));
                    }
                  }
                });
    OrderedJson brief = is_first ? scene(nullptr, std::nullopt) : OrderedJson::object();
    brief["swap"] = swapped_cells(read(next));
    brief["fresh"] = fresh;
    return brief;
  }

  std::string goal() override {
    return "Swap any two tiles to line up three or more of a colour: each tile that goes is a "
           "point, and the higher score wins.";
  }

  std::string remaining(int seat) override {
    const int of_both = game_.observe(state_, seat).moves_left;
    return count_left((of_both + (Game::to_move(state_) == seat ? 1 : 0)) / 2, "move");
  }

  std::optional<BestMove> best_now() override {
    const auto [action, reward] = game_.best_swap(state_);
    return BestMove{action, static_cast<double>(reward)};
  }

  std::string describe(int /*seat*/, const Json& action) override {
    const auto [r1, c1, r2, c2] = game_.num_to_coord(read(action));
    return fmt::format("swap ({},{}) and ({},{})", r1, c1, r2, c2);
  }

 private:
  [[nodiscard]] OrderedJson swapped_cells(Game::Action action) const {
    const int cells = game_.options().size * game_.options().size;
    return {action / cells, action % cells};
  }
};

struct EliminationGame final : BuiltinGame<EliminationPresenter> {
  [[nodiscard]] bool has_review() const override { return true; }

  [[nodiscard]] ForeignRecord import_record(const std::string& path,
                                            const ImportSetup& setup) const override {
    const std::string text = read_text_file(path, std::size_t{256} << 20U);
    try {
      return saiblo::parse_replay(text, setup);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}, {}", printable(path), error.what()));
    }
  }

  [[nodiscard]] ExportedRecord export_record(const std::string& format,
                                             const fs::path& log) const override {
    require_choice("format", format, {"saiblo"});
    return export_with(saiblo::replay_text, log, /*needs_seed=*/true);
  }

 protected:
  void settle_position(const Elimination& game, Json& seen) const override {
    for (const char cell : join(Elimination::Codec::read_observation(seen).board.rows(), "")) {
      require_range("a cell", cell - '0', 0, game.options().colors - 1);
    }
    constexpr int kMaxScore = 1'000'000'000;
    for (const int score : ints_field(seen, "scores")) {
      require_range("a score", score, 0, kMaxScore);
    }
  }
};

}  // namespace

GamePtr elimination_game() { return std::make_shared<EliminationGame>(); }

}  // namespace agon::judge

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

struct EliminationHost {
  using Game = Elimination;

  /// The cells about to be swapped are in brackets.
  static std::string draw(const Game& game, const Game::State& state, const Game::Action* next,
                          bool color) {
    const int size = game.options().size;
    const auto [r1, c1, r2, c2] =
        next != nullptr ? game.num_to_coord(*next) : Game::Coords{-1, -1, -1, -1};
    std::string text = "  ";
    for (int column = 0; column < size; ++column) {
      text += fmt::format("{:3}", column);
    }
    for (int row = 0; row < size; ++row) {
      text += fmt::format("\n{:2} ", row);
      for (int column = 0; column < size; ++column) {
        const bool swapped = (row == r1 && column == c1) || (row == r2 && column == c2);
        const int cell = state.board.at(row, column);
        const std::string label = swapped ? fmt::format("[{}]", cell) : fmt::format(" {} ", cell);
        text += tile(swapped && color ? "\x1b[1;7m" + label : label, cell, color);
      }
    }
    return text + '\n';
  }

  /// view/web/pages/games/elimination.js describes it.
  static OrderedJson scene(const Game& game, Game::State state, const Game::Action* next) {
    OrderedJson scene{{"board", join(state.board.rows(), "")}};
    if (next != nullptr) {
      const int cells = game.options().size * game.options().size;
      scene["swap"] = {*next / cells, *next % cells};
      OrderedJson& waves = scene["waves"] = OrderedJson::array();
      game.apply(state, *next, [&](const elimination::Cells& removed, const Game::Board& after) {
        waves.push_back(wave_json(removed, after));
      });
    }
    return scene;
  }

  /// In place of the waves it has only their new cells. Only the first has the board.
  static OrderedJson brief_scene(const Game& game, const Game::State& state, Game::Action next,
                                 bool is_first) {
    const int cells = game.options().size * game.options().size;
    std::string fresh;
    Game::State played = state;
    game.apply(played, next, [&](const elimination::Cells& removed, const Game::Board& after) {
      for (int column = 0; column < game.options().size; ++column) {
        for (int row = 0; row < std::popcount(removed[column]); ++row) {
          fresh += static_cast<char>('0' + after.at(row, column));
        }
      }
    });
    OrderedJson brief = is_first ? scene(game, state, nullptr) : OrderedJson::object();
    brief["swap"] = {next / cells, next % cells};
    brief["fresh"] = fresh;
    return brief;
  }

  static std::string goal(const Game& /*game*/) {
    return "Swap any two tiles to line up three or more of a colour: each tile that goes is a "
           "point, and the higher score wins.";
  }

  static std::string remaining(const Game& game, const Game::State& state, int seat) {
    const int of_both = game.observe(state, seat).moves_left;
    return count_left((of_both + (Game::to_move(state) == seat ? 1 : 0)) / 2, "move");
  }

  static void settle_position(const Game& game, Json& seen) {
    const int colors = game.options().colors;
    for (const char cell : join(Game::Codec::read_observation(seen).board.rows(), "")) {
      require_range("a cell", cell - '0', 0, colors - 1);
    }
    constexpr int kMaxScore = 1'000'000'000;
    for (const int score : ints_field(seen, "scores")) {
      require_range("a score", score, 0, kMaxScore);
    }
  }

  static BestMove best_now(const Game& game, const Game::State& state) {
    const auto [action, reward] = game.best_swap(state);
    return {action, static_cast<double>(reward)};
  }

  static std::string describe(const Game& game, Game::Action action) {
    const auto [r1, c1, r2, c2] = game.num_to_coord(action);
    return fmt::format("swap ({},{}) and ({},{})", r1, c1, r2, c2);
  }

  static ForeignRecord import_record(const std::string& path, const ImportSetup& setup) {
    const std::string text = read_text_file(path, std::size_t{256} << 20U);
    try {
      return saiblo::parse_replay(text, setup);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}, {}", printable(path), error.what()));
    }
  }

  static constexpr const char* kExportFormat = "saiblo";
  static constexpr bool kExportNeedsSeed = true;
  static std::string export_record(const PlayedMatch& match) { return saiblo::replay_text(match); }
};

}  // namespace

GamePtr elimination_game() { return std::make_shared<BuiltinGame<EliminationHost>>(); }

}  // namespace agon::judge

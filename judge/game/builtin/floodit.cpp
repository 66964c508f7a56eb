#include "judge/game/builtin/adapter.hpp"
#include "judge/game/builtin/games.hpp"
#include "judge/game/builtin/tiles.hpp"

#include <agon/games/floodit/arrays.hpp>
#include <agon/games/floodit/boards_file.hpp>
#include <agon/games/floodit/rules.hpp>

namespace agon::judge {
namespace {

struct FloodItHost {
  using Game = FloodIt;

  static void settle_options(Json& options) {
    Game::Options given = Game::Codec::read_options(options);
    given.board = lower_case(trim(given.board));
    try {
      const Game game(given, 0);
      options = {
          {"size", game.options().size}, {"colors", game.options().colors}, {"board", given.board}};
    } catch (const InputError& error) {
      throw InputError(fmt::format("option board: {}", error.what()));
    }
  }

  static void settle_position(const Game& game, Json& seen) {
    const Game::Board board = Game::Codec::read_observation(seen).board;
    require_range("the board's size", board.size, game.options().size, game.options().size);
    require_range("the board's colours", board.colors_needed(), 1, game.options().colors);
    seen["region"] = Game(game.options(), board).start().region;
  }

  static std::vector<Assignments> read_boards(const std::string& path) {
    return floodit::read_board_options(path);
  }

  /// The region is in parentheses, and the cells about to join it are in brackets.
  static std::string draw(const Game& game, const Game::State& state, const Game::Action* next,
                          bool color) {
    Game::State after = state;
    if (next != nullptr) {
      game.apply(after, *next);
    }
    const Game::Board board = game.board(state);
    std::string text;
    for (int row = 0; row < board.size; ++row) {
      for (int column = 0; column < board.size; ++column) {
        std::string_view sides = game.in_region(after, row, column) ? "[]" : "  ";
        sides = game.in_region(state, row, column) ? "()" : sides;
        const int cell = board.at(row, column);
        text += tile(std::string{sides[0], floodit::kDigits[cell], sides[1]}, cell, color);
      }
      text += '\n';
    }
    return text;
  }

  /// view/web/pages/games/floodit.js describes it.
  static OrderedJson scene(const Game& game, Game::State state, const Game::Action* next) {
    const Game::Board board = game.board(state);
    std::string cells;
    std::string region;
    for (int cell = 0; cell < board.size * board.size; ++cell) {
      cells += floodit::kDigits[board.at(cell / board.size, cell % board.size)];
      region += game.in_region(state, cell / board.size, cell % board.size) ? '1' : '0';
    }
    OrderedJson scene{{"board", cells}, {"region", region}};
    if (next != nullptr) {
      scene["color"] = *next;
      OrderedJson& joined = scene["joined"] = OrderedJson::array();
      game.apply(state, *next,
                 [&](int row, int column) { joined.push_back(row * board.size + column); });
    }
    return scene;
  }

  static std::string goal(const Game& /*game*/) {
    return "Change the colour of the top left region until the whole board has one colour, in as "
           "few moves as you can.";
  }

  static std::string remaining(const Game& game, const Game::State& state, int /*seat*/) {
    return "At most " + count_left(game.move_limit() - state.moves, "move");
  }

  static std::string describe(const Game& /*game*/, Game::Action action) {
    return fmt::format("colour {}", floodit::kDigits[action]);
  }
};

}  // namespace

GamePtr floodit_game() { return std::make_shared<BuiltinGame<FloodItHost>>(); }

}  // namespace agon::judge

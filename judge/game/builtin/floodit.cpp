#include "judge/game/builtin/adapter.hpp"
#include "judge/game/builtin/games.hpp"
#include "judge/game/builtin/tiles.hpp"

#include <agon/games/floodit/arrays.hpp>
#include <agon/games/floodit/boards_file.hpp>
#include <agon/games/floodit/rules.hpp>

namespace agon::judge {
namespace {

struct FloodItPresenter final : BuiltinPresenter<FloodIt> {
  using BuiltinPresenter::BuiltinPresenter;

  /// The region is in parentheses, and the cells about to join it are in brackets.
  std::string draw(const Json* next, bool color) override {
    Game::State after = state_;
    if (next != nullptr) {
      game_.apply(after, read(*next));
    }
    const Game::Board board = game_.board(state_);
    std::string text;
    for (int row = 0; row < board.size; ++row) {
      for (int column = 0; column < board.size; ++column) {
        std::string_view sides = game_.in_region(after, row, column) ? "[]" : "  ";
        sides = game_.in_region(state_, row, column) ? "()" : sides;
        const int cell = board.at(row, column);
        text += tile(std::string{sides[0], floodit::kDigits[cell], sides[1]}, cell, color);
      }
      text += '\n';
    }
    return text;
  }

  /// view/web/pages/games/floodit.js describes it.
  OrderedJson scene(const Json* next, std::optional<int> /*viewer*/) override {
    const Game::Board board = game_.board(state_);
    std::string cells;
    std::string region;
    for (int cell = 0; cell < board.size * board.size; ++cell) {
      cells += floodit::kDigits[board.at(cell / board.size, cell % board.size)];
      region += game_.in_region(state_, cell / board.size, cell % board.size) ? '1' : '0';
    }
    OrderedJson scene{{"board", cells}, {"region", region}};
    if (Game::State after = state_; next != nullptr) {
      scene["color"] = read(*next);
      OrderedJson& joined = scene["joined"] = OrderedJson::array();
      game_.apply(after, read(*next),
                  [&](int row, int column) { joined.push_back(row * board.size + column); });
    }
    return scene;
  }

  std::string goal() override {
    return "Change the colour of the top left region until the whole board has one colour, in as "
           "few moves as you can.";
  }

  std::string remaining(int /*seat*/) override {
    return "At most " + count_left(game_.move_limit() - state_.moves, "move");
  }

  std::string describe(int /*seat*/, const Json& action) override {
    return fmt::format("colour {}", floodit::kDigits[read(action)]);
  }
};

struct FloodItGame final : BuiltinGame<FloodItPresenter> {
  /// A board decides the size and the colours.
  [[nodiscard]] Json resolve_options(const Assignments& given) const override {
    FloodIt::Options options = FloodIt::Codec::read_options(GameType::resolve_options(given));
    options.board = lower_case(trim(options.board));
    const FloodIt game = with_error_prefix("option board", [&] { return FloodIt(options, 0); });
    return {
        {"size", game.options().size}, {"colors", game.options().colors}, {"board", options.board}};
  }

  [[nodiscard]] std::vector<Assignments> read_boards(const std::string& path) const override {
    return floodit::read_board_options(path);
  }

 protected:
  void settle_position(const FloodIt& game, Json& seen) const override {
    const FloodIt::Board board = FloodIt::Codec::read_observation(seen).board;
    require_range("the board's size", board.size, game.options().size, game.options().size);
    require_range("the board's colours", board.colors_needed(), 1, game.options().colors);
    seen["region"] = FloodIt(game.options(), board).start().region;
  }
};

}  // namespace

GamePtr floodit_game() { return std::make_shared<FloodItGame>(); }

}  // namespace agon::judge

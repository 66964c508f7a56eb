#include "judge/game/builtin/adapter.hpp"
#include "judge/game/builtin/games.hpp"
#include "judge/game/builtin/tetris_record.hpp"
#include "judge/game/builtin/tiles.hpp"

#include <agon/games/tetris/arrays.hpp>
#include <agon/games/tetris/placements.hpp>
#include <agon/games/tetris/rules.hpp>
#include <agon/protocol/text_file.hpp>

namespace agon::judge {
namespace {

OrderedJson cells_json(const tetris::Piece& piece) {
  return json_list(piece.cells(),
                   [](const tetris::Cell& cell) { return cell.y * tetris::kWidth + cell.x; });
}

struct TetrisHost {
  using Game = Tetris;

  /// The piece about to lock is in brackets, and the rows that it clears have an arrow.
  static std::string draw(const Game& game, const Game::State& state, const Game::Action* next,
                          bool color) {
    constexpr int kGrey = 14;
    const tetris::Piece piece = Game::piece(state);
    tetris::Board locked;
    tetris::Rows cleared = 0;
    if (Game::State after = state; next != nullptr) {
      game.apply(after, *next, [&](const tetris::Piece& placement, tetris::Rows rows) {
        locked.lock(placement);
        cleared = rows;
      });
    }
    std::string text;
    for (int y = 0; y < tetris::kHeight; ++y) {
      text += '|';
      for (int x = 0; x < tetris::kWidth; ++x) {
        if (locked.at(x, y)) {
          text += tile("[]", static_cast<int>(piece.shape), color);
        } else {
          text += state.board.at(x, y) ? tile("##", kGrey, color) : " .";
        }
      }
      text += (cleared >> y & 1U) != 0 ? "| <\n" : "|\n";
    }
    text += '+' + std::string(std::size_t{2} * tetris::kWidth, '-') + "+\n";
    return state.over ? text
                      : fmt::format("{}piece {} of {}: {}\n", text, state.placed + 1,
                                    game.options().pieces, letter(piece.shape));
  }

  /// view/web/pages/games/tetris.js describes it.
  static OrderedJson scene(const Game& game, Game::State state, const Game::Action* next) {
    std::array<int, tetris::kHeight> rows{};
    for (int cell = 0; cell < tetris::kWidth * tetris::kHeight; ++cell) {
      const int x = cell % tetris::kWidth;
      rows.at(cell / tetris::kWidth) |= state.board.at(x, cell / tetris::kWidth) ? 1 << x : 0;
    }
    OrderedJson scene{{"rows", rows}};
    if (state.over) {
      scene["ending"] = ending(game, state);
      return scene;
    }
    tetris::Piece piece = Game::piece(state);
    if (next != nullptr) {
      game.apply(state, *next, [&](const tetris::Piece& locked, tetris::Rows cleared) {
        piece = locked;
        scene["cleared"] = cleared;
      });
    }
    scene["shape"] = static_cast<int>(piece.shape);
    scene["piece"] = cells_json(piece);
    if (next == nullptr && state.placed + 1 < game.options().pieces) {
      const tetris::Piece following =
          Game::piece({.placed = state.placed + 1, .v = Game::next_v(state.v)});
      scene["following"] = {{"shape", static_cast<int>(following.shape)},
                            {"piece", cells_json(following)}};
    }
    return scene;
  }

  static const char* ending(const Game& game, const Game::State& state) {
    if (state.placed == game.options().pieces) {
      return "All the pieces are placed.";
    }
    return state.board.used_rows() == tetris::kAllRows ? "The stack has reached the top."
                                                       : "The next piece has no room.";
  }

  /// It adds the fewest steps to the same place, so that a person never runs out of them.
  static OrderedJson preview(const Game& game, const Game::State& state,
                             const Game::Action& action) {
    const tetris::Piece piece = Game::piece(state);
    OrderedJson tried = scene(game, state, &action);
    tried["shortest"] =
        tetris::Routes(state.board, piece).to(action.follow(state.board, piece)).text();
    return tried;
  }

  static std::string goal(const Game& /*game*/) {
    return "Fill whole rows to score as much as you can: they give more when several go at once, "
           "and when the well is fuller.";
  }

  static std::string remaining(const Game& game, const Game::State& state, int /*seat*/) {
    return count_left(game.options().pieces - state.placed, "piece");
  }

  static std::string describe(const Game& /*game*/, const Game::Action& action) {
    return action.empty() ? "no step" : action.text();
  }

  /// An action with no step, which a record has if it ends with a bare N.
  static bool only_imported(const Json& action) {
    return action.is_string() && action.get_ref<const std::string&>().empty();
  }

  static ForeignRecord import_record(const std::string& path, const ImportSetup& /*setup*/) {
    const auto record = tetris::parse_record(read_text_file(path, std::size_t{64} << 20U));
    ForeignRecord foreign{.stated_score = record.stated_score, .fault = record.fault};
    for (const tetris::Steps& steps : record.actions) {
      foreign.actions.emplace_back(steps.text());
    }
    return foreign;
  }

  static constexpr const char* kExportFormat = "record";
  static constexpr bool kExportNeedsSeed = false;

  static std::string export_record(const PlayedMatch& match) {
    std::vector<tetris::Steps> steps;
    steps.reserve(match.actions.size());
    for (const Json& action : match.actions) {
      steps.emplace_back(action.get_ref<const std::string&>());
    }
    return tetris::record_text(steps) + '\n';
  }
};

}  // namespace

GamePtr tetris_game() { return std::make_shared<BuiltinGame<TetrisHost>>(); }

}  // namespace agon::judge

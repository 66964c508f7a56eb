#include "judge/referee/builtin.hpp"
#include "judge/referee/catalog.hpp"
#include "judge/referee/tiles.hpp"

#include <agon/games/tetris/record.hpp>
#include <agon/games/tetris/rules.hpp>
#include <agon/protocol/text_file.hpp>

namespace agon {
namespace {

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
                      : cat(text, "piece ", state.placed + 1, " of ", game.options().pieces, ": ",
                            letter(piece.shape), '\n');
  }

  /// web/pages/games/tetris.js describes it.
  static std::string scene(const Game& game, Game::State state, const Game::Action* next) {
    std::array<int, tetris::kHeight> rows{};
    for (int cell = 0; cell < tetris::kWidth * tetris::kHeight; ++cell) {
      const int x = cell % tetris::kWidth;
      rows.at(cell / tetris::kWidth) |= state.board.at(x, cell / tetris::kWidth) ? 1 << x : 0;
    }
    JsonWriter out;
    out.raw("rows", json_array(rows, number_text));
    if (state.over) {
      return out.object();
    }
    tetris::Piece piece = Game::piece(state);
    if (next != nullptr) {
      game.apply(state, *next, [&](const tetris::Piece& locked, tetris::Rows cleared) {
        piece = locked;
        out.number("cleared", cleared);
      });
    }
    const auto place = [](const tetris::Cell& cell) {
      return number_text(cell.y * tetris::kWidth + cell.x);
    };
    return out.number("shape", static_cast<int>(piece.shape))
        .raw("piece", json_array(piece.cells(), place))
        .object();
  }

  static std::string describe(const Game& /*game*/, const Game::Action& action) {
    return action.empty() ? "no step" : action.text();
  }

  /// A record's last bare N.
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

  static std::string export_record(const std::string& format, const PlayedMatch& match) {
    if (lower_case(format) != "record") {
      throw InputError(unknown_choice("format", format, {"record"}));
    }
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

}  // namespace agon

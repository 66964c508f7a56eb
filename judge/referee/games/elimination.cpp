#include "judge/referee/builtin.hpp"
#include "judge/referee/catalog.hpp"
#include "judge/referee/games/elimination_replay.hpp"
#include "judge/referee/tiles.hpp"

#include <agon/games/elimination/rules.hpp>
#include <agon/protocol/text_file.hpp>

#include <iomanip>

namespace agon {
namespace {

/// Appends in place: a site of many matches spends most of its time here.
void append_wave(std::string& json, const elimination::Cells& removed,
                 const Elimination::Board& after) {
  json += json.empty() ? "[" : ",[";
  for (int column = 0; column < elimination::kMaxSize; ++column) {
    if (removed[column] == 0) {
      continue;
    }
    unsigned rows = 0;
    std::string fresh;
    for (elimination::Word left = removed[column]; left != 0; left &= left - 1) {
      rows |= 1U << std::countr_zero(left) / elimination::kCellBits;
      fresh += static_cast<char>('0' + after.at(static_cast<int>(fresh.size()), column));
    }
    json += '[';
    (json += std::to_string(column)) += ',';
    (json += std::to_string(rows)) += ",\"";
    (json += fresh) += "\"],";
  }
  json.back() = ']';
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
      text += cat(std::setw(3), column);
    }
    for (int row = 0; row < size; ++row) {
      text += cat('\n', std::setw(2), row, ' ');
      for (int column = 0; column < size; ++column) {
        const bool swapped = (row == r1 && column == c1) || (row == r2 && column == c2);
        const int cell = state.board.at(row, column);
        const std::string label = swapped ? cat('[', cell, ']') : cat(' ', cell, ' ');
        text += tile(swapped && color ? "\x1b[1;7m" + label : label, cell, color);
      }
    }
    return text + '\n';
  }

  /// web/pages/games/elimination.js describes it.
  static std::string scene(const Game& game, Game::State state, const Game::Action* next) {
    JsonWriter out;
    out.raw("board", '"' + join(state.board.rows(), "") + '"');
    if (next == nullptr) {
      return out.object();
    }
    const int cells = game.options().size * game.options().size;
    std::string waves;
    game.apply(state, *next, [&](const elimination::Cells& removed, const Game::Board& after) {
      append_wave(waves, removed, after);
    });
    out.raw("swap", json_array(std::array{*next / cells, *next % cells}, number_text));
    return out.raw("waves", '[' + waves + ']').object();
  }

  static BestMove best_now(const Game& game, const Game::State& state) {
    const auto [action, reward] = game.best_swap(state);
    return {action, static_cast<double>(reward)};
  }

  static std::string describe(const Game& game, Game::Action action) {
    const auto [r1, c1, r2, c2] = game.num_to_coord(action);
    return cat("swap (", r1, ',', c1, ") and (", r2, ',', c2, ')');
  }

  static ForeignRecord import_record(const std::string& path, const ImportSetup& setup) {
    const std::string text = read_text_file(path, std::size_t{256} << 20U);
    try {
      return saiblo::parse_replay(text, setup);
    } catch (const InputError& error) {
      throw InputError(cat(printable(path), ", ", error.what()));
    }
  }

  static std::string export_record(const std::string& format, const PlayedMatch& match) {
    if (lower_case(format) != "saiblo") {
      throw InputError(unknown_choice("format", format, {"saiblo"}));
    }
    return saiblo::replay_text(match);
  }
};

}  // namespace

GamePtr elimination_game() { return std::make_shared<BuiltinGame<EliminationHost>>(); }

}  // namespace agon

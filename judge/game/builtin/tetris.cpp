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

struct TetrisPresenter final : BuiltinPresenter<Tetris> {
  using BuiltinPresenter::BuiltinPresenter;

  /// The piece about to lock is in brackets, and the rows that it clears have an arrow.
  std::string draw(const Json* next, bool color) override {
    constexpr int kGrey = 14;
    const tetris::Piece piece = Game::piece(state_);
    tetris::Board locked;
    tetris::Rows cleared = 0;
    if (Game::State after = state_; next != nullptr) {
      game_.apply(after, read(*next), [&](const tetris::Piece& placement, tetris::Rows rows) {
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
          text += state_.board.at(x, y) ? tile("##", kGrey, color) : " .";
        }
      }
      text += (cleared >> y & 1U) != 0 ? "| <\n" : "|\n";
    }
    text += '+' + std::string(std::size_t{2} * tetris::kWidth, '-') + "+\n";
    return state_.over ? text
                       : fmt::format("{}piece {} of {}: {}\n", text, state_.placed + 1,
                                     game_.options().pieces, letter(piece.shape));
  }

  /// view/web/pages/games/tetris.js describes it.
  OrderedJson scene(const Json* next, std::optional<int> /*viewer*/) override {
    std::array<int, tetris::kHeight> rows{};
    for (int cell = 0; cell < tetris::kWidth * tetris::kHeight; ++cell) {
      const int x = cell % tetris::kWidth;
      rows.at(cell / tetris::kWidth) |= state_.board.at(x, cell / tetris::kWidth) ? 1 << x : 0;
    }
    OrderedJson scene{{"rows", rows}};
    if (state_.over) {
      scene["ending"] = ending();
      return scene;
    }
    tetris::Piece piece = Game::piece(state_);
    if (Game::State after = state_; next != nullptr) {
      game_.apply(after, read(*next), [&](const tetris::Piece& locked, tetris::Rows cleared) {
        piece = locked;
        scene["cleared"] = cleared;
      });
    }
    scene["shape"] = static_cast<int>(piece.shape);
    scene["piece"] = cells_json(piece);
    if (next == nullptr && state_.placed + 1 < game_.options().pieces) {
      const tetris::Piece following =
          Game::piece({.placed = state_.placed + 1, .v = Game::next_v(state_.v)});
      scene["following"] = {{"shape", static_cast<int>(following.shape)},
                            {"piece", cells_json(following)}};
    }
    return scene;
  }

  [[nodiscard]] const char* ending() const {
    if (state_.placed == game_.options().pieces) {
      return "All the pieces are placed.";
    }
    return state_.board.used_rows() == tetris::kAllRows ? "The stack has reached the top."
                                                        : "The next piece has no room.";
  }

  /// It adds the fewest steps to the same placement, so that a person never runs out of them.
  OrderedJson preview(const Json& action, int seat) override {
    const tetris::Piece piece = Game::piece(state_);
    OrderedJson tried = scene(&action, seat);
    tried["shortest"] =
        tetris::Routes(state_.board, piece).to(read(action).follow(state_.board, piece)).text();
    return tried;
  }

  std::string goal() override {
    return "Fill whole rows to score as much as you can: they give more when several go at once, "
           "and when the well is fuller.";
  }

  std::string remaining(int /*seat*/) override {
    return count_left(game_.options().pieces - state_.placed, "piece");
  }

  std::string describe(int /*seat*/, const Json& action) override {
    const tetris::Steps steps = read(action);
    return steps.empty() ? "no step" : steps.text();
  }
};

struct TetrisReferee final : BuiltinReferee<Tetris> {
  using BuiltinReferee::BuiltinReferee;

  /// A record that ends with a bare N has an action with no step.
  Json check_imported(int seat, const Json& action) override {
    return action == Json("") ? action : check(seat, action);
  }
};

struct TetrisGame final : BuiltinGame<TetrisPresenter, TetrisReferee> {
  [[nodiscard]] ForeignRecord import_record(const std::string& path,
                                            const ImportSetup& /*setup*/) const override {
    const auto record = tetris::parse_record(read_text_file(path, std::size_t{64} << 20U));
    const auto action_of = [](const tetris::Steps& steps) { return Json(steps.text()); };
    return {list_of(record.actions, action_of), record.stated_score, record.fault};
  }

  [[nodiscard]] ExportedRecord export_record(const std::string& format,
                                             const fs::path& log) const override {
    require_choice("format", format, {"record"});
    const auto write = [](const PlayedMatch& match) {
      const auto steps_of = [](const Json& each) { return tetris::Steps(each.get<std::string>()); };
      return tetris::record_text(list_of(match.actions, steps_of)) + '\n';
    };
    return export_with(write, log, /*needs_seed=*/false);
  }
};

}  // namespace

GamePtr tetris_game() { return std::make_shared<TetrisGame>(); }

}  // namespace agon::judge

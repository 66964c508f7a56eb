#include <agon/header/referee.hpp>
#include <agon/settings.hpp>

namespace agon {
namespace {

void require_sides(const Picture& picture) {
  constexpr int kMaxSide = 256;
  require_range("the picture's width", picture.width, 0, kMaxSide);
  require_range("the picture's height", picture.height, 0, kMaxSide);
}

bool is_inside(const Picture& picture, int x, int y) {
  return x >= 0 && x < picture.width && y >= 0 && y < picture.height;
}

}  // namespace

Json frame_of(const AnyGame& game, const Picture& picture, const void* default_action) {
  if (picture.width == 0) {
    return nullptr;
  }
  Json grid{{"width", picture.width}, {"height", picture.height}, {"text", picture.text}};
  // A replay holds thousands of frames, so colours go as one letter a cell while letters last.
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  require_sides(picture);
  std::vector rows(picture.height, std::string(picture.width, '.'));
  std::map<std::string, std::size_t> letters;
  for (const auto& [x, y, color, label] : picture.cells) {
    const std::size_t letter = letters.try_emplace(color, letters.size()).first->second;
    if (!is_inside(picture, x, y)) {
      continue;
    }
    if (letter < kLetters.size()) {
      rows[y][x] = kLetters[letter];
      grid["colors"][std::string(1, kLetters[letter])] = color;
    } else {
      grid["cells"].push_back({{"x", x}, {"y", y}, {"color", color}});
    }
    if (!label.empty()) {
      grid["cells"].push_back({{"x", x}, {"y", y}, {"label", label}});
    }
  }
  grid["rows"] = rows;
  for (const auto& [id, x, y, seat, label] : picture.pieces) {
    grid["pieces"].push_back({{"id", id}, {"x", x}, {"y", y}, {"seat", seat}, {"label", label}});
  }
  for (const auto& [piece, x, y, action] : picture.clicks) {
    Json& click = grid["clicks"].emplace_back(
        Json{{"x", x}, {"y", y}, {"action", game.action_json(action.data())}});
    if (piece >= 0) {
      click["piece"] = piece;
    }
  }
  if (picture.collects_orders) {
    grid["orders"] = game.action_json(default_action);
  }
  return {{"grid", grid}};
}

std::string text_of(const Picture& picture) {
  require_sides(picture);
  std::vector rows(picture.height, std::vector<std::string>(picture.width, "."));
  const auto put = [&](int x, int y, std::string text) {
    if (is_inside(picture, x, y) && !text.empty()) {
      rows[y][x] = std::move(text);
    }
  };
  for (const auto& [x, y, color, label] : picture.cells) {
    const char* wall = color == "wall" ? "#" : "";
    const char* mark = color == "fog" ? "~" : wall;
    put(x, y, label.empty() ? mark : label);
  }
  for (const Picture::Piece& piece : picture.pieces) {
    put(piece.x, piece.y,
        (piece.seat < 0 ? '*' : static_cast<char>('A' + piece.seat)) + piece.label);
  }
  std::size_t widest = 0;
  for (const auto& row : rows) {
    for (const std::string& cell : row) {
      widest = std::max(widest, cell.size());
    }
  }
  std::string text;
  for (const auto& row : rows) {
    for (const std::string& cell : row) {
      text += std::string(widest + 1 - cell.size(), ' ') + cell;
    }
    text += '\n';
  }
  return text + picture.text;
}

}  // namespace agon

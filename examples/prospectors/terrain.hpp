// A map of Prospectors: its rock, camps and veins, and the distances between its cells.
#pragma once

#include <agon/rules.hpp>

#include <sstream>
#include <utility>

struct Spot {
  std::int8_t x = 0;
  std::int8_t y = 0;

  bool operator==(const Spot&) const = default;
};

inline constexpr int kMaxSide = 24;

/// A set of cells, as one bit for each.
struct Area {
  std::array<std::uint32_t, kMaxSide> rows{};

  [[nodiscard]] bool has(int x, int y) const { return (rows[y] >> x & 1U) != 0; }
  [[nodiscard]] bool has(Spot spot) const { return has(spot.x, spot.y); }
  void add(const Area& other) {
    for (int row = 0; row < kMaxSide; ++row) {
      rows[row] |= other.rows[row];
    }
  }

  static Area around(int x, int y, int steps) {
    Area area;
    for (int row = 0; row < kMaxSide; ++row) {
      for (int column = 0; column < kMaxSide; ++column) {
        area.rows[row] |= std::abs(column - x) + std::abs(row - y) <= steps ? 1U << column : 0;
      }
    }
    return area;
  }
};

struct Terrain {
  static constexpr int kMaxVeins = 32;
  static constexpr int kMaxCamps = 4;
  static constexpr std::uint8_t kFar = 200;

  template <class T>
  using ByCell = std::array<std::array<T, kMaxSide>, kMaxSide>;

  /// The judge reports an exception from here as the reason why the match cannot start.
  Terrain(const std::string& text, int seats, int steps_seen) {
    std::istringstream lines(text);
    for (std::string row; lines >> row; ++height) {
      width = height == 0 ? static_cast<int>(row.size()) : width;
      if (height == kMaxSide || width > kMaxSide || std::ssize(row) != width) {
        throw std::invalid_argument("a map has up to 24 rows of one length, which is at most 24");
      }
      for (int x = 0; x < width; ++x) {
        add_cell({static_cast<std::int8_t>(x), static_cast<std::int8_t>(height)}, row[x]);
        sight[height][x] = Area::around(x, height, steps_seen);
      }
    }
    for (int seat = 0; seat < seats; ++seat) {
      if (!has_camp.has(seat)) {
        throw std::invalid_argument("the map has no camp for seat " + std::to_string(seat));
      }
      steps_to_camp[seat] = steps_from(camps[seat]);
    }
    for (const Spot vein : veins) {
      steps_to_vein.push_back(steps_from(vein));
    }
  }

  /// Where an order leads: 0 stays, and 1 to 4 go north, east, south and west.
  [[nodiscard]] Spot after(Spot from, int order) const {
    constexpr std::array kRight{0, 0, 1, 0, -1};
    constexpr std::array kDown{0, -1, 0, 1, 0};
    const int x = from.x + kRight[order];
    const int y = from.y + kDown[order];
    const bool can_go = x >= 0 && x < width && y >= 0 && y < height && is_open[y][x];
    return can_go ? Spot{static_cast<std::int8_t>(x), static_cast<std::int8_t>(y)} : from;
  }

  void add_cell(Spot spot, char letter) {
    is_open[spot.y][spot.x] = letter != '#';
    vein_at[spot.y][spot.x] = static_cast<std::int8_t>(letter == '*' ? veins.size() : -1);
    if (letter == '*') {
      veins.push_back(spot);
    } else if (letter >= '0' && letter < '0' + kMaxCamps) {
      camps[letter - '0'] = spot;
      has_camp.add(letter - '0');
    }
  }

  [[nodiscard]] ByCell<std::uint8_t> steps_from(Spot start) const {
    ByCell<std::uint8_t> steps{};
    for (auto& row : steps) {
      row.fill(kFar);
    }
    steps[start.y][start.x] = 0;
    std::vector reached{start};
    for (std::size_t next = 0; next < reached.size(); ++next) {
      const Spot from = reached[next];
      for (int order = 1; order <= 4 && steps[from.y][from.x] + 1 < kFar; ++order) {
        if (const Spot to = after(from, order); steps[to.y][to.x] == kFar) {
          steps[to.y][to.x] = steps[from.y][from.x] + 1;
          reached.push_back(to);
        }
      }
    }
    return steps;
  }

  int width = 0;
  int height = 0;
  ByCell<bool> is_open{};
  ByCell<Area> sight{};           ///< What a digger on that cell sees.
  ByCell<std::int8_t> vein_at{};  ///< The index in `veins`, or -1.
  agon::List<Spot, kMaxVeins> veins;
  std::array<Spot, kMaxCamps> camps{};
  agon::Seats has_camp;
  std::array<ByCell<std::uint8_t>, kMaxCamps> steps_to_camp{};
  std::vector<ByCell<std::uint8_t>> steps_to_vein;
};

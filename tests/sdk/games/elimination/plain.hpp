// Elimination written cell by cell, straight from the rules, to check the packed engines against.
#pragma once

#include <agon/random.hpp>

#include <string>
#include <utility>
#include <vector>

namespace agon::test {

class PlainElimination {
 public:
  using Grid = std::vector<std::string>;

  PlainElimination(int size, int colors, std::uint64_t seed)
      : size_(size), colors_(colors), rng_(seed) {
    grid_ = draw_sheet();
    settle();
  }

  int step(int action) {
    const int first = action / (size_ * size_);
    const int second = action % (size_ * size_);
    std::swap(grid_[first / size_][first % size_], grid_[second / size_][second % size_]);
    return settle();
  }

  [[nodiscard]] const Grid& rows() const { return grid_; }
  [[nodiscard]] int sheets() const { return sheets_; }

 private:
  static constexpr char kEmpty = ' ';

  Grid draw_sheet() {
    Grid sheet(size_, std::string(size_, kEmpty));
    for (std::string& row : sheet) {
      for (char& cell : row) {
        cell = static_cast<char>('0' + rng_.below(colors_));
      }
    }
    ++sheets_;
    return sheet;
  }

  [[nodiscard]] Grid without_runs() const {
    Grid left = grid_;
    for (int r = 0; r < size_; ++r) {
      for (int c = 0; c < size_; ++c) {
        if (c + 2 < size_ && grid_[r][c] == grid_[r][c + 1] && grid_[r][c] == grid_[r][c + 2]) {
          left[r][c] = left[r][c + 1] = left[r][c + 2] = kEmpty;
        }
        if (r + 2 < size_ && grid_[r][c] == grid_[r + 1][c] && grid_[r][c] == grid_[r + 2][c]) {
          left[r][c] = left[r + 1][c] = left[r + 2][c] = kEmpty;
        }
      }
    }
    return left;
  }

  int settle() {
    int removed = 0;
    for (Grid left = without_runs(); left != grid_; left = without_runs()) {
      grid_ = draw_sheet();
      for (int c = 0; c < size_; ++c) {
        int floor = size_;
        for (int r = size_ - 1; r >= 0; --r) {
          if (left[r][c] != kEmpty) {
            grid_[--floor][c] = left[r][c];
          }
        }
        removed += floor;
      }
    }
    return removed;
  }

  int size_;
  int colors_;
  NumpyRng rng_;
  int sheets_ = 0;
  Grid grid_;
};

}  // namespace agon::test

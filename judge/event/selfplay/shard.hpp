// A shard of training data: the moves of some games, as NumPy arrays with one row for each move.
// docs/learning.md describes the arrays.
#pragma once

#include "judge/game/game_type.hpp"
#include "judge/platform/archive.hpp"

namespace agon::judge::selfplay {

class Shard {
 public:
  /// Adds the moves of a finished log. `agents` has the number of each seat's agent.
  void add(const fs::path& log, const GamePtr& game, std::int64_t number,
           const std::vector<int>& agents);

  /// Writes an .npz file, which appears at once or not at all.
  void write(const fs::path& file) const;

 private:
  struct Column {
    std::string type;  ///< As NumPy names it.
    std::vector<int> shape;
    std::string bytes;
  };

  template <class Value>
  void put(const std::string& name, Value value);
  void put_text(const std::string& name, std::string text);
  void put_numbers(const MoveNumbers& numbers);
  void grow(std::size_t bytes);

  std::size_t rows_ = 0;
  std::size_t bytes_ = 0;
  std::map<std::string, Column> columns_;
  std::map<std::string, std::vector<std::string>> texts_;
  std::map<std::string, std::vector<float>> numbers_;
};

}  // namespace agon::judge::selfplay

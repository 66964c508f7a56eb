// Finding runs, gravity and refills. See targets.hpp for what the including file provides.

/// A bit for each column.
using Columns = unsigned;

/// Where runs of three start: at their left cell, or their top one.
struct Runs {
  std::array<Word, kMaxSize + 2> across;  ///< Column c is at index c + 2; the first two are empty.
  std::array<Word, kMaxSize> down;

  /// The cells of `column` that are in a run.
  [[nodiscard]] Word cells(int column) const {
    return across[column] | across[column + 1] | across[column + 2] | three_down(down[column]);
  }
};

template <class Vector>
[[gnu::always_inline]] inline Vector load(const Word* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

/// Fills `runs` for the columns from `first` that one vector holds, and returns the columns that
/// those runs cover.
template <class Vector>
[[gnu::always_inline]] inline Columns scan(const Table& table, const Word* columns, int first,
                                           Runs& runs) {
  const auto self = load<Vector>(columns + first);
  const auto cells = load<Vector>(&table.cells[first]);
  const Vector sideways =
      (self ^ load<Vector>(columns + first + 1)) | (self ^ load<Vector>(columns + first + 2));
  const Vector across = ~(sideways | sideways >> 1 | sideways >> 2) & cells;
  const Vector step = self ^ self >> kCellBits;
  const Vector steps = step | step >> kCellBits;
  const Vector down = ~(steps | steps >> 1 | steps >> 2) & cells >> 2 * kCellBits;
  std::memcpy(&runs.across[first + 2], &across, sizeof across);
  std::memcpy(&runs.down[first], &down, sizeof down);
  const Columns starts = nonzero_lanes(across);
  return (starts | starts << 1 | starts << 2 | nonzero_lanes(down)) << first;
}

/// Fills `runs`, and returns the columns that hold a cell of one.
template <int Lanes = kLanes>
[[gnu::always_inline]] inline Columns find_runs(const Table& table, const Word* columns,
                                                Runs& runs) {
  using Vector =
      std::conditional_t<Lanes == 2, Words2, std::conditional_t<Lanes == 4, Words4, Words8>>;
  using Last = std::conditional_t<Lanes == 8, Words4, Vector>;
  constexpr int kLast = kMaxSize - static_cast<int>(sizeof(Last) / sizeof(Word));
  runs.across[0] = runs.across[1] = 0;
  Columns found = scan<Last>(table, columns, kLast, runs);
#pragma GCC unroll 10
  for (int first = 0; first < kLast; first += Lanes) {
    found |= scan<Vector>(table, columns, first, runs);
  }
  return found;
}

/// `column` after the cells `gone` are removed, the rest falls, and the top is filled from
/// `refill`.
[[gnu::always_inline]] inline Word fall(Word column, Word gone, int count, Word refill) {
  const int bits = count * kCellBits;
  return squeeze(column, gone * kCell) << bits | (refill & ((Word{1} << bits) - 1));
}

/// Runs one wave. Calls `removed(column, cells, count)` for each column that changes, and returns
/// those columns.
template <class Removed>
[[gnu::always_inline]] inline Columns run_wave(const Table& table, Word* columns, int& sheet,
                                               Removed& removed) {
  Runs runs;  // NOLINT(*-member-init): find_runs() fills it
  const Columns changed = find_runs(table, columns, runs);
  if (changed != 0) {
    const Sheet& refill = table.sheets[sheet++];
    for (Columns left = changed; left != 0; left &= left - 1) {
      const int column = std::countr_zero(left);
      const Word gone = runs.cells(column);
      const int count = std::popcount(gone);
      columns[column] = fall(columns[column], gone, count, refill[column]);
      removed(column, gone, count);
    }
  }
  return changed;
}

struct CountRemoved {
  int total = 0;
  void operator()(int /*column*/, Word /*gone*/, int count) { total += count; }
};

struct ListRemoved {
  Cells cells{};
  void operator()(int column, Word gone, int /*count*/) { cells[column] = gone; }
};

inline int settle(const Table& table, Board& board, int& sheet) {
  CountRemoved removed;
  int next = sheet;
  while (run_wave(table, board.columns(), next, removed) != 0) {
  }
  sheet = next;
  return removed.total;
}

inline Cells wave(const Table& table, Board& board, int& sheet) {
  ListRemoved removed;
  run_wave(table, board.columns(), sheet, removed);
  return removed.cells;
}

// Finding runs, gravity and refills. See targets.hpp for what the including file provides.

/// A bit for each column.
using Columns = unsigned;

using Lanes =
    std::conditional_t<kLanes == 2, Words2, std::conditional_t<kLanes == 4, Words4, Words8>>;

/// The widest vector that divides a board's columns evenly.
constexpr int kNarrowLanes = std::min(kLanes, 4);
using Narrow = std::conditional_t<kLanes == 2, Words2, Words4>;

template <class Vector>
[[gnu::always_inline]] inline Vector load(const Word* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

/// Sets the top bit of each cell that is not zero, and clears that of the others. The lower bits
/// mean nothing.
template <class Vector>
[[gnu::always_inline]] inline Vector nonzero_tops(const Vector& words) {
  return ((words & 3 * kCellOnes) + 3 * kCellOnes) | words;
}

/// Where runs of three start: at their left cell, or their top one.
struct Runs {
  std::array<Word, kMaxSize + 2> across;  ///< Column c is at index c + 2; the first two are empty.
  std::array<Word, kMaxSize> down;

  /// The cells of `column` that are in a run; or of the columns from there that a vector holds.
  template <class Vector = Word>
  [[nodiscard, gnu::always_inline]] Vector cells(int column) const {
    const auto tops = load<Vector>(&down[column]);
    return load<Vector>(&across[column]) | load<Vector>(&across[column + 1]) |
           load<Vector>(&across[column + 2]) | tops | tops << kCellBits | tops << 2 * kCellBits;
  }
};

/// Fills `runs` for the columns from `first` that one vector holds, and returns the columns that
/// those runs cover. `cells` gives each column's cells.
template <class Vector>
[[gnu::always_inline]] inline Columns scan(const Word* cells, const Word* columns, int first,
                                           Runs& runs) {
  const auto self = load<Vector>(columns + first);
  const auto all = load<Vector>(cells + first);
  const Vector sideways =
      (self ^ load<Vector>(columns + first + 1)) | (self ^ load<Vector>(columns + first + 2));
  const Vector across = ~(nonzero_tops(sideways) >> 2) & all;
  const Vector step = self ^ self >> kCellBits;
  const Vector down = ~(nonzero_tops(step | step >> kCellBits) >> 2) & all >> 2 * kCellBits;
  std::memcpy(&runs.across[first + 2], &across, sizeof across);
  std::memcpy(&runs.down[first], &down, sizeof down);
  const Columns starts = nonzero_lanes(across);
  return (starts | starts << 1 | starts << 2 | nonzero_lanes(down)) << first;
}

/// Fills `runs`, and returns the columns that hold a cell of one.
[[gnu::always_inline]] inline Columns find_runs(const Table& table, const Word* columns,
                                                Runs& runs) {
  constexpr int kLast = kMaxSize - kNarrowLanes;
  runs.across[0] = runs.across[1] = 0;
  Columns found = scan<Narrow>(table.cells.data(), columns, kLast, runs);
#pragma GCC unroll 10
  for (int first = 0; first < kLast; first += kLanes) {
    found |= scan<Lanes>(table.cells.data(), columns, first, runs);
  }
  return found;
}

constexpr int kWindow = 8;

/// Like find_runs(), for the runs that start in the kWindow columns from `left`. In `runs` and in
/// the result, `left` counts as column 0.
[[gnu::always_inline]] inline Columns find_runs_from(int left, const Table& table,
                                                     const Word* columns, Runs& runs) {
  runs.across[0] = runs.across[1] = runs.across[kWindow + 2] = runs.across[kWindow + 3] = 0;
  runs.down[kWindow] = runs.down[kWindow + 1] = 0;
  Columns found = 0;
#pragma GCC unroll 4
  for (int first = 0; first < kWindow; first += kLanes) {
    found |= scan<Lanes>(&table.cells[left], columns + left, first, runs);
  }
  return found;
}

/// `column` after the cells `gone` are removed, the rest falls, and the top is filled from
/// `refill`.
[[gnu::always_inline]] inline Word fall(Word column, Word gone, int count, Word refill) {
  const int bits = count * kCellBits;
  return squeeze(column, gone * kCell) << bits | (refill & ((Word{1} << bits) - 1));
}

/// Runs waves until no run is left, and returns how many cells they removed. Every run must have a
/// cell in one of the columns `changed`, of which there is at least one.
[[gnu::always_inline]] inline int settle_from(Columns changed, const Table& table, Word* columns,
                                              int& sheet) {
  int removed = 0;
  for (int next = sheet;; ++next) {
    Runs runs;  // NOLINT(*-member-init)
    // A new run must include a column that has just changed, and most waves change only a few.
    int left = std::clamp(std::countr_zero(changed) - 2, 0, kMaxSize - kWindow);
    Columns found = 0;
    if (changed >> left < 1U << kWindow) [[likely]] {
      found = find_runs_from(left, table, columns, runs);
    } else {
      left = 0;
      found = find_runs(table, columns, runs);
    }
    if (found == 0) {
      sheet = next;
      return removed;
    }
    changed = found << left;
    const Word* refill = &table.sheets[next][left];
    for (Word* near = columns + left; found != 0; found &= found - 1) {
      const int column = std::countr_zero(found);
      const Word gone = runs.cells(column);
      const int count = std::popcount(gone);
      near[column] = fall(near[column], gone, count, refill[column]);
      removed += count;
    }
  }
}

inline int settle(const Table& table, Board& board, int& sheet) {
  return settle_from((1U << table.size) - 1, table, board.columns(), sheet);
}

/// The runs that meet one column: the cells of those across that end there, pass through it and
/// start there, and the top cells of those down.
struct Crossing {
  Word ending;
  Word passing;
  Word starting;
  Word down;
};

/// Removes runs that all meet the column `middle`, and runs the waves that follow.
[[gnu::always_inline]] inline int settle_crossing(const Crossing& runs, int middle,
                                                  const Table& table, Word* columns, int& sheet) {
  const std::array gone{runs.ending, runs.ending | runs.passing,
                        runs.ending | runs.passing | runs.starting | three_down(runs.down),
                        runs.passing | runs.starting, runs.starting};
  const Sheet& refill = table.sheets[sheet++];
  int removed = 0;
  Columns changed = 0;
#pragma GCC unroll 5
  for (int i = 0; i < 5; ++i) {
    const int column = middle + i - 2;  // It may be padding, from which nothing is gone.
    const int count = std::popcount(gone[i]);
    columns[column] =
        fall(columns[column], gone[i], count, refill[std::min<unsigned>(column, kMaxSize - 1)]);
    changed |= Columns{count != 0} << i;
    removed += count;
  }
  return removed + settle_from(changed << middle >> 2, table, columns, sheet);
}

[[gnu::always_inline]] inline Word either(Words2 tops) { return (tops[0] | tops[1]) >> 2; }

/// Most swaps make no run, and the CPU cannot predict which do. So this checks both cells at once,
/// without a branch or a wait for a store. The check also yields the runs of the first wave.
inline int play(const Table& table, Board& board, int& sheet, int action) {
  const auto [a, b] = table.spots_of(action);
  Word* one = board.columns() + a.column;
  Word* other = board.columns() + b.column;
  const Word change = (*one >> a.shift ^ *other >> b.shift) & kCell;
  const Word shared = change & -Word{one == other};
  const Word first = *one ^ change << a.shift ^ shared << b.shift;
  const Word second = *other ^ change << b.shift ^ shared << a.shift;
  const Words2 self{first, second};
  const Word tops = table.cells[0] << 2;
  const Words2 left = nonzero_tops(Words2{one[-1], other[-1]} ^ self);
  const Words2 right = nonzero_tops(Words2{one[1], other[1]} ^ self);
  const Words2 step = self ^ self >> kCellBits;
  const Words2 ending = ~(nonzero_tops(Words2{one[-2], other[-2]} ^ self) | left) & tops;
  const Words2 passing = ~(left | right) & tops;
  const Words2 starting = ~(right | nonzero_tops(Words2{one[2], other[2]} ^ self)) & tops;
  const Words2 down = ~nonzero_tops(step | step >> kCellBits) & tops >> 2 * kCellBits;
  *one = first;
  *other = second;
  // If the cells are this close in one row, the test above used each other's old colour.
  const bool close =
      static_cast<unsigned>((a.shift - b.shift) * kMaxSize + a.column - b.column + 2) <= 4;
  const unsigned scoring = nonzero_lanes(ending | passing | starting | down) | -unsigned{close};
  if (scoring == 0) {
    return 0;
  }
  if (scoring > 2) [[unlikely]] {
    return settle(table, board, sheet);
  }
  return settle_crossing({either(ending), either(passing), either(starting), either(down)},
                         a.column ^ ((a.column ^ b.column) & (1 - static_cast<int>(scoring))),
                         table, board.columns(), sheet);
}

inline Cells wave(const Table& table, Board& board, int& sheet) {
  Runs runs;  // NOLINT(*-member-init)
  Cells removed{};
  if (find_runs(table, board.columns(), runs) != 0) {
    const Sheet& refill = table.sheets[sheet++];
    for (int column = 0; column < table.size; ++column) {
      const Word gone = removed[column] = runs.cells(column);
      Word& cells = board.columns()[column];
      cells = fall(cells, gone, std::popcount(gone), refill[column]);
    }
  }
  return removed;
}

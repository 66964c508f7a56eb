// The exact reward of every swap, while playing out only a few of them. Include after waves.inl.
//
// A swap is two recolourings, and it can score only if one of them alone completes a run. Call such
// a recolouring a trigger; a full board has about 220, and each has about 80 partners to swap with.
// Each trigger's waves are played once, noting which of the original cells could have changed them
// by taking the trigger's old colour: those that get removed, and those that at some wave stand
// where that colour would complete a run. Then, for the swap of a trigger with a partner:
//
//   - if the partner is not among those cells, the waves are the same and so is the reward;
//   - if the partner is a trigger too, and their waves stay three columns apart, the rewards add
//     up, because wave k takes its refill from sheet k at each cell's own position;
//   - otherwise the swap is played out.

/// The cells of `column` that would be in a run if they had the colour that fills `paint`.
[[gnu::always_inline]] inline Word completing(const Word* columns, int column, Word paint,
                                              Word cells) {
  const Word* at = columns + column;
  const Word self = zero_cells(at[0] ^ paint) & cells;
  const Word left = zero_cells(at[-1] ^ paint);
  const Word right = zero_cells(at[1] ^ paint);
  const Word pairs = self & self >> kCellBits;
  return cells &
         ((left & (right | zero_cells(at[-2] ^ paint))) | (right & zero_cells(at[2] ^ paint)) |
          pairs >> kCellBits | pairs << 2 * kCellBits | (self << kCellBits & self >> kCellBits));
}

/// `columns`, and those within two of them.
inline Columns widen(Columns columns) {
  return columns | columns << 1 | columns << 2 | columns >> 1 | columns >> 2;
}

/// Calls `sink.one(cell, partner, reward)` for single swaps, and, if `sink.wants(reward)`, for
/// those that merely repeat their trigger. Cells are numbered row by row.
template <class Sink>
class SwapSurvey {
 public:
  SwapSurvey(const Table& table, const Board& board, int sheet, Sink& sink)
      : table_(table), board_(board), sheet_(sheet), sink_(sink) {}

  void run() {
    for (int color = 0; color < table_.colors; ++color) {
      for (int column = 0; column < table_.size; ++column) {
        const Word paint = kCellOnes * color;
        colored_[color][column] = zero_cells(board_.columns()[column] ^ paint) & table_.cells[0];
        triggers_[color][column] = completing(board_.columns(), column, paint, table_.cells[0]);
      }
    }
    for (int column = 0; column < table_.size; ++column) {
      for (int color = 0; color < table_.colors; ++color) {
        for (Word left = triggers_[color][column]; left != 0; left &= left - 1) {
          survey({column, std::countr_zero(left)}, color);
        }
      }
    }
  }

 private:
  struct Spot {
    int column;
    int shift;
  };

  struct Outcome {
    int reward;
    Columns changed;
  };

  /// Follows the original cells through the waves.
  struct Trace {
    Cells lost{};  ///< Original cells that are gone, all three bits of each.
    std::array<int, kMaxSize> refilled{};  ///< Bits at the top of each column that are new.
    int reward = 0;

    [[nodiscard]] Word originals(int column, Word cells) const {
      return spread(cells >> refilled[column], lost[column]);
    }

    void operator()(int column, Word gone, int count) {
      const Word old = originals(column, gone * kCell);
      lost[column] |= old;
      refilled[column] += std::popcount(old);
      reward += count;
    }
  };

  [[nodiscard]] int number(Spot spot) const {
    return spot.shift / kCellBits * table_.size + spot.column;
  }

  /// Plays the waves of `board`, which differs from the surveyed one in `column`. Adds to `touchy`
  /// the original cells that would alter them by taking the colour `old`.
  Outcome trace(Board board, int column, int old, Cells& touchy) const {
    const Columns on_board = (1U << table_.size) - 1;
    Trace trace;
    Columns all_changed = 0;
    int sheet = sheet_;
    for (Columns changed = 1U << column; changed != 0;
         changed = run_wave(table_, board.columns(), sheet, trace)) {
      all_changed |= changed;
      for (Columns near = widen(changed) & on_board; near != 0; near &= near - 1) {
        const int each = std::countr_zero(near);
        const Word cells = completing(board.columns(), each, kCellOnes * old, table_.cells[0]);
        touchy[each] |= trace.originals(each, cells) | trace.lost[each];
      }
    }
    return {trace.reward, all_changed};
  }

  void survey(Spot spot, int color) {
    const int old = static_cast<int>(board_.columns()[spot.column] >> spot.shift & kCell);
    const auto change = static_cast<Word>(old ^ color);
    Board recolored = board_;
    recolored.columns()[spot.column] ^= change << spot.shift;
    Cells touchy = triggers_[old];
    const Outcome alone = trace(recolored, spot.column, old, touchy);
    const int cell = number(spot);
    outcomes_[color][cell] = alone;

    for (int column = 0; column < table_.size; ++column) {
      // A swap of two triggers is left to the one further right, which knows both outcomes.
      const Word both = triggers_[old][column];
      const Word later =
          column == spot.column ? ~Word{0} << spot.shift : -Word{column > spot.column};
      for (Word left = colored_[color][column] & touchy[column] & ~(both & later); left != 0;
           left &= left - 1) {
        const Spot partner{column, std::countr_zero(left)};
        const int other = number(partner);
        if (column < spot.column && (both >> partner.shift & 1) != 0 &&
            (outcomes_[old][other].changed & widen(alone.changed)) == 0) {
          sink_.one(cell, other, alone.reward + outcomes_[old][other].reward);
        } else {
          Board swapped = recolored;
          swapped.columns()[column] ^= change << partner.shift;
          int sheet = sheet_;
          sink_.one(cell, other, settle(table_, swapped, sheet));
        }
      }
    }
    if (sink_.wants(alone.reward)) {
      for (int column = 0; column < table_.size; ++column) {
        for (Word left = colored_[color][column] & ~touchy[column]; left != 0; left &= left - 1) {
          sink_.one(cell, number({column, std::countr_zero(left)}), alone.reward);
        }
      }
    }
  }

  const Table& table_;
  const Board& board_;
  int sheet_;
  Sink& sink_;
  // By colour: the cells that have it, the cells where it would complete a run, and what follows.
  std::array<Cells, kMaxColors> colored_{};
  std::array<Cells, kMaxColors> triggers_{};
  std::array<std::array<Outcome, std::size_t{kMaxSize} * kMaxSize>, kMaxColors> outcomes_{};
};

inline int lower_action(int cell, int other, int cells) {
  return std::min(cell, other) * cells + std::max(cell, other);
}

struct KeepBest {
  int cells = 0;
  ScoredSwap best;

  [[nodiscard]] bool wants(int reward) const { return reward >= best.reward; }

  void one(int cell, int other, int reward) {
    if (wants(reward)) {
      const int action = lower_action(cell, other, cells);
      if (reward > best.reward || action < best.action) {
        best = {action, reward};
      }
    }
  }
};

struct KeepAll {
  int cells;
  std::vector<ScoredSwap>* swaps;

  static bool wants(int reward) { return reward > 0; }

  void one(int cell, int other, int reward) const {
    if (wants(reward)) {
      swaps->push_back({lower_action(cell, other, cells), reward});
    }
  }
};

inline ScoredSwap best_swap(const Table& table, const Board& board, int sheet) {
  KeepBest sink{table.size * table.size, {}};
  SwapSurvey<KeepBest>(table, board, sheet, sink).run();
  return sink.best;
}

inline void scored_swaps(const Table& table, const Board& board, int sheet,
                         std::vector<ScoredSwap>& out) {
  KeepAll sink{table.size * table.size, &out};
  SwapSurvey<KeepAll>(table, board, sheet, sink).run();
}

constexpr Engine make_engine(std::string_view name) {
  return {name, &settle, &wave, &best_swap, &scored_swaps};
}

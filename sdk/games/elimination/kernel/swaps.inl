// The exact reward of every swap, while playing out only a few of them. Include after waves.inl.
//
// A swap is two recolourings, and it can score only if one of them alone completes a run. Call such
// a recolouring a trigger; a full board has about 220, and each has about 80 partners to swap with.
// Each trigger's waves are played once, following its partners as they fall. A partner takes the
// trigger's old colour, which matters only once it is removed, or stands where that colour would
// complete a run. So, for the swap of a trigger with a partner:
//
//   - if that never happens, the waves are the same and so is the reward;
//   - if it does, the swap is played out, but only from that wave on;
//   - if the partner is a trigger too, and their waves stay three columns apart, the rewards add
//     up, because wave k takes its refill from sheet k at each cell's own position. If they come
//     closer, the swap is played out.

#include <agon/games/elimination/kernel/playouts.inl>

/// The cells of one colour, by column, with two empty columns on each side.
class Plane {
 public:
  // NOLINTNEXTLINE(*-member-init)
  [[gnu::always_inline]] Plane(const Table& table, const Board& board, int color) {
    cells_[0] = cells_[1] = cells_[kMaxSize + 2] = cells_[kMaxSize + 3] = 0;
#pragma GCC unroll 10
    for (int first = 0; first < kMaxSize; first += kNarrowLanes) {
      const Narrow other = load<Narrow>(board.columns() + first) ^ kCellOnes * color;
      const Narrow own = ~nonzero_tops(other) >> 2 & load<Narrow>(&table.cells[first]);
      std::memcpy(&cells_[first + 2], &own, sizeof own);
    }
  }

  [[nodiscard]] Word operator[](int column) const { return cells_[column + 2]; }

  /// The cells that would be in a run if they had this colour, and some below the board, in the
  /// columns from `first` that one vector holds.
  [[nodiscard, gnu::always_inline]] Narrow completing(int first) const {
    const Word* at = &cells_[first + 2];
    const auto self = load<Narrow>(at);
    const auto left = load<Narrow>(at - 1);
    const auto right = load<Narrow>(at + 1);
    const Narrow above = self << kCellBits;
    const Narrow below = self >> kCellBits;
    return (left & (right | load<Narrow>(at - 2))) | (right & load<Narrow>(at + 2)) |
           (above & (below | above << kCellBits)) | (below & below >> kCellBits);
  }

 private:
  std::array<Word, kMaxSize + 4> cells_;
};

/// `columns`, and those within two of them.
inline Columns widen(Columns columns) {
  return columns | columns << 1 | columns << 2 | columns >> 1 | columns >> 2;
}

/// Calls `sink.add(swap)` for each swap whose reward `sink.wants()`, until `sink.satisfied()`.
/// Among swaps with equal rewards, it may leave out all but the `sink.ties()` lowest actions.
template <class Sink>
class SwapSurvey {
 public:
  // NOLINTNEXTLINE(*-member-init): `surveyed_` is large, and filled as far as it is read
  SwapSurvey(const Table& table, const Board& board, int sheet, Sink& sink)
      : playouts_(table, sheet, Report{table.size, &sink}),
        table_(table),
        board_(board),
        report_{table.size, &sink} {}

  void run() {
    for (int color = 0; color < table_.colors; ++color) {
      const Plane plane(table_, board_, color);
      for (int first = 0; first < kMaxSize; first += kNarrowLanes) {
        const Narrow triggers = plane.completing(first) & load<Narrow>(&table_.cells[first]);
        std::memcpy(&triggers_[color][first], &triggers, sizeof triggers);
      }
      for (int column = 0; column < table_.size; ++column) {
        colored_[color][column] = plane[column];
      }
    }
    for (int column = 0; column < table_.size; ++column) {
      for (int color = 0; color < table_.colors; ++color) {
        for (Word left = triggers_[color][column]; left != 0; left &= left - 1) {
          survey(spot_at(column, left), color);
          if (report_.sink->satisfied()) {
            return;
          }
        }
      }
    }
    playouts_.finish();
  }

 private:
  using Swap = std::array<Spot, 2>;

  struct Report {
    int size;
    Sink* sink;

    void operator()(Swap swap, int reward) const {
      if (sink->wants(reward)) {
        const int one = swap[0].shift / kCellBits * size + swap[0].column;
        const int other = swap[1].shift / kCellBits * size + swap[1].column;
        sink->add({std::min(one, other) * size * size + std::max(one, other), reward});
      }
    }
  };

  /// A trigger whose waves have been played.
  struct Trigger {
    Spot spot;
    int reward;
    Columns changed;
    const Trigger* previous;  ///< The last trigger before it with the same old and new colour.
  };

  /// The partners that have not mattered so far. Falling keeps their order within a column.
  struct Partners {
    Cells now;
    Cells at_first;
  };

  /// The first of `cells`.
  static Spot spot_at(int column, Word cells) {
    return {static_cast<std::uint8_t>(column), static_cast<std::uint8_t>(std::countr_zero(cells))};
  }

  /// Fills `hits` with the partners that matter in the coming wave, and returns their columns.
  [[gnu::always_inline]] static Columns find_hits(const Plane& olds, const Runs& runs,
                                                  const Cells& partners, Cells& hits) {
    Columns found = 0;
#pragma GCC unroll 10
    for (int first = 0; first < kMaxSize; first += kNarrowLanes) {
      const Narrow hit =
          (olds.completing(first) | runs.cells<Narrow>(first)) & load<Narrow>(&partners[first]);
      std::memcpy(&hits[first], &hit, sizeof hit);
      found |= nonzero_lanes(hit) << first;
    }
    return found;
  }

  /// Plays the waves of `board`, in which `spot` was recoloured from `old`, and starts a playout
  /// for each partner that matters.
  Trigger trace(Board board, Spot spot, int old, Word change, Partners& partners) {
    Trigger trigger{spot, 0, 0, nullptr};
    for (int wave = 0;; ++wave) {
      const Plane olds(table_, board, old);
      Runs runs;   // NOLINT(*-member-init)
      Cells hits;  // NOLINT(*-member-init)
      const Columns changed = find_runs(table_, board.columns(), runs);
      for (Columns hit = find_hits(olds, runs, partners.now, hits); hit != 0;) {
        const int column = std::countr_zero(hit);
        const Word cell = hits[column] & -hits[column];
        const Word origin =
            nth_bit(partners.at_first[column], std::popcount(partners.now[column] & (cell - 1)));
        partners.now[column] ^= cell;
        partners.at_first[column] ^= origin;
        hits[column] ^= cell;
        hit &= hit - Columns{hits[column] == 0};
        playouts_.add(board, column, change * cell, wave, trigger.reward,
                      {spot, spot_at(column, origin)});
      }
      if (changed == 0) {
        return trigger;
      }
      trigger.changed |= changed;
      const Word* refill = playouts_.refill(wave);
      for (Columns left = changed; left != 0; left &= left - 1) {
        const int column = std::countr_zero(left);
        const Word gone = runs.cells(column);
        const int count = std::popcount(gone);
        board.columns()[column] = fall(board.columns()[column], gone, count, refill[column]);
        partners.now[column] = fall(partners.now[column], gone, count, 0);
        trigger.reward += count;
      }
    }
  }

  /// Reports the swaps that only repeat a trigger's waves, lowest action first, and as many as the
  /// sink wants.
  void report_repeats(const Trigger& trigger, const Cells& partners) const {
    int wanted = report_.sink->ties();
    if (wanted >= table_.area) {
      for (int column = 0; column < table_.size; ++column) {
        for (Word left = partners[column]; left != 0; left &= left - 1) {
          report_({trigger.spot, spot_at(column, left)}, trigger.reward);
        }
      }
      return;
    }
    for (int shift = 0; shift < table_.size * kCellBits; shift += kCellBits) {
      for (int column = 0; column < table_.size; ++column) {
        if (const Word cell = partners[column] & Word{1} << shift; cell != 0) {
          report_({trigger.spot, spot_at(column, cell)}, trigger.reward);
          if (--wanted == 0) {
            return;
          }
        }
      }
    }
  }

  void survey(Spot spot, int color) {
    const int old = static_cast<int>(board_.columns()[spot.column] >> spot.shift & kCell);
    const auto change = static_cast<Word>(old ^ color);
    Board recolored = board_;
    recolored.columns()[spot.column] ^= change << spot.shift;
    Partners partners;  // NOLINT(*-member-init)
    for (int column = 0; column < kMaxSize; ++column) {
      partners.now[column] = colored_[color][column] & ~triggers_[old][column];
    }
    partners.at_first = partners.now;
    Trigger& trigger = surveyed_[count_++] = trace(recolored, spot, old, change, partners);

    if (report_.sink->wants(trigger.reward)) {
      report_repeats(trigger, partners.at_first);
    }
    // A swap of two triggers is handled with the later of them, when both outcomes are known.
    for (const Trigger* other = latest_[color][old]; other != nullptr; other = other->previous) {
      if ((other->changed & widen(trigger.changed)) == 0) {
        report_({spot, other->spot}, trigger.reward + other->reward);
      } else {
        playouts_.add(recolored, other->spot.column, change << other->spot.shift, 0, 0,
                      {spot, other->spot});
      }
    }
    trigger.previous = std::exchange(latest_[old][color], &trigger);
  }

  Playouts<Swap, Report> playouts_;
  const Table& table_;
  const Board& board_;
  Report report_;
  // By colour: the cells that have it, and the cells where it would complete a run.
  std::array<Cells, kMaxColors> colored_{};
  std::array<Cells, kMaxColors> triggers_{};
  /// A cell is a trigger for at most four colours, one from each side.
  std::array<Trigger, std::size_t{4} * kMaxSize * kMaxSize> surveyed_;
  int count_ = 0;
  /// By old and new colour.
  std::array<std::array<const Trigger*, kMaxColors>, kMaxColors> latest_{};
};

struct BestSwap {
  ScoredSwap best;

  static bool satisfied() { return false; }
  static int ties() { return 1; }
  [[nodiscard]] bool wants(int reward) const { return reward >= best.reward; }

  void add(ScoredSwap swap) {
    if (swap.reward > best.reward || swap.action < best.action) {
      best = swap;
    }
  }
};

struct AllSwaps {
  std::vector<ScoredSwap>* swaps;

  static bool satisfied() { return false; }
  static int ties() { return std::numeric_limits<int>::max(); }
  static bool wants(int reward) { return reward > 0; }
  void add(ScoredSwap swap) const { swaps->push_back(swap); }
};

inline ScoredSwap best_swap(const Table& table, const Board& board, int sheet) {
  BestSwap sink;
  SwapSurvey<BestSwap>(table, board, sheet, sink).run();
  return sink.best;
}

inline void scored_swaps(const Table& table, const Board& board, int sheet,
                         std::vector<ScoredSwap>& out) {
  AllSwaps sink{&out};
  SwapSurvey<AllSwaps>(table, board, sheet, sink).run();
}

inline void shortlist(const Table& table, const Board& board, int sheet, Shortlist& list) {
  SwapSurvey<Shortlist>(table, board, sheet, list).run();
}

constexpr Engine make_engine(std::string_view name) {
  return {name, &play, &settle, &wave, &best_swap, &scored_swaps, &shortlist};
}

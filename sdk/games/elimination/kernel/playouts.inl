// Plays many boards to rest side by side, one in each vector lane. Include after waves.inl.
//
// A single board spends most of a wave stalled on its own stores and on mispredicted branches. Here
// each phase of a wave is one long loop over all the boards, which avoids both.

/// Each board carries a Tag, and `done(tag, reward)` is called when it has come to rest.
template <class Tag, class Done>
class Playouts {
 public:
  /// The first wave of every board draws `sheet`.
  Playouts(const Table& table, int sheet, Done done) : table_(table), sheet_(sheet), done_(done) {
    std::fill_n(&columns_[table.size * kSlots], 2 * kSlots, ~Word{0});
  }

  /// Adds a copy of `board` with the bits `change` flipped in `column`. The board has already run
  /// `waves` waves, which scored `reward`.
  void add(const Board& board, int column, Word change, int waves, int reward, Tag tag) {
    const int slot = std::countr_zero(free_);
    free_ &= free_ - 1;
#pragma GCC unroll 20
    for (int each = 0; each < kMaxSize; ++each) {
      columns_[each * kSlots + slot] = board.columns()[each];
    }
    columns_[column * kSlots + slot] ^= change;
    waves_[slot] = waves;
    rewards_[slot] = reward;
    tags_[slot] = tag;
    while (free_ == 0) {
      run_wave();
    }
  }

  /// The sheet for wave number `wave`, counted from 0. It is cached, which is faster than asking
  /// the table.
  [[gnu::always_inline]] const Word* refill(int wave) {
    while (wave >= known_) [[unlikely]] {
      if (known_ == std::ssize(refills_)) {
        return table_.sheets[sheet_ + wave].data();
      }
      refills_[known_] = table_.sheets[sheet_ + known_].data();
      ++known_;
    }
    return refills_[wave];
  }

  /// Plays the last few boards one by one.
  void finish() {
    for (unsigned busy = kAll & ~free_; busy != 0; busy &= busy - 1) {
      const int slot = std::countr_zero(busy);
      Board board;
      for (int column = 0; column < table_.size; ++column) {
        board.columns()[column] = columns_[column * kSlots + slot];
      }
      int sheet = sheet_ + waves_[slot];
      done_(tags_[slot], rewards_[slot] + settle(table_, board, sheet));
    }
    free_ = kAll;
  }

 private:
  static constexpr int kSlots = 16;
  static constexpr unsigned kAll = (1U << kSlots) - 1;
  static constexpr int kWordBits = 64;

  /// A bit for each word of `columns_`.
  using Marks = std::array<Word, kMaxSize * kSlots / kWordBits>;

  /// Fills `gone_` for the slots from `first` that one vector holds.
  [[gnu::always_inline]] void scan(int first, Marks& marks) {
    const Word cells = table_.cells[0] << 2;
    const int size = table_.size;
    auto self = load<Lanes>(&columns_[first]);
    auto next = load<Lanes>(&columns_[kSlots + first]);
    Lanes unlike = nonzero_tops(self ^ next);
    // The cells at which no run across starts, one and two columns back.
    Lanes clear1 = ~Lanes{};
    Lanes clear2 = clear1;
#pragma GCC unroll 4
    for (int at = first; at < size * kSlots; at += kSlots) {
      const auto after = load<Lanes>(&columns_[at + 2 * kSlots]);
      const Lanes next_unlike = nonzero_tops(next ^ after);
      const Lanes clear = unlike | next_unlike;
      const Lanes step = self ^ self >> kCellBits;
      const Lanes down = ~nonzero_tops(step | step >> kCellBits) & cells >> 2 * kCellBits;
      const Lanes gone =
          (~(clear & clear1 & clear2) & cells) | down | down << kCellBits | down << 2 * kCellBits;
      std::memcpy(&gone_[at], &gone, sizeof gone);
      marks[static_cast<unsigned>(at) / kWordBits] |= Word{nonzero_lanes(gone)} << (at & 63);
      self = next;
      next = after;
      unlike = next_unlike;
      clear2 = clear1;
      clear1 = clear;
    }
  }

  /// Every slot must hold a board.
  [[gnu::noinline]] void run_wave() {
    Marks marks{};
    for (int first = 0; first < kSlots; first += kLanes) {
      scan(first, marks);
    }
    std::array<const Word*, kSlots> refills;  // NOLINT(*-member-init)
    for (int slot = 0; slot < kSlots; ++slot) {
      refills[slot] = refill(waves_[slot]++);
    }
    Word moving = 0;
    for (unsigned word = 0; word < marks.size(); ++word) {
      moving |= marks[word];
      for (Word left = marks[word]; left != 0; left &= left - 1) {
        const std::size_t at = word * kWordBits + static_cast<unsigned>(std::countr_zero(left));
        const Word gone = gone_[at] >> 2;
        const int count = std::popcount(gone);
        columns_[at] = fall(columns_[at], gone, count, refills[at % kSlots][at / kSlots]);
        rewards_[at % kSlots] += count;
      }
    }
    moving |= moving >> 2 * kSlots;
    free_ = kAll & ~(moving | moving >> kSlots);
    for (unsigned left = free_; left != 0; left &= left - 1) {
      done_(tags_[std::countr_zero(left)], rewards_[std::countr_zero(left)]);
    }
  }

  // Column c of the board in slot s is at c * kSlots + s. Two columns of padding follow.
  alignas(64) std::array<Word, std::size_t{kMaxSize + 2} * kSlots> columns_{};
  alignas(64) std::array<Word, std::size_t{kMaxSize} * kSlots> gone_{};  ///< In cells' top bits.
  std::array<int, kSlots> waves_{};
  std::array<int, kSlots> rewards_{};
  std::array<Tag, kSlots> tags_{};
  unsigned free_ = kAll;
  std::array<const Word*, 32> refills_{};
  int known_ = 0;
  const Table& table_;
  int sheet_;
  Done done_;
};

// The transposition table of alpha-beta, which stores search results by the node's hash. Threads
// share it without locks: an entry's key is stored XORed with its data, so an entry that two
// threads wrote at once matches no node.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace agon {

class TranspositionTable {
 public:
  enum class Bound : std::uint8_t { none, exact, at_least, at_most };

  /// The depth of a result that comes only from finished games.
  static constexpr int kSolved = 255;

  struct Entry {
    std::int32_t value;
    std::uint16_t move;  ///< The index of the best move among the node's moves.
    std::uint8_t depth;
    Bound bound;
  };

  explicit TranspositionTable(std::size_t bytes)
      : slots_(std::bit_floor(std::max<std::size_t>(bytes / sizeof(Slot), 1))) {}

  [[nodiscard]] std::optional<Entry> find(std::uint64_t hash) const {
    const Slot& slot = slots_[hash & (slots_.size() - 1)];
    const std::uint64_t data = slot.data.load(std::memory_order_relaxed);
    if (data == 0 || (slot.key.load(std::memory_order_relaxed) ^ data) != hash) {
      return std::nullopt;
    }
    return std::bit_cast<Entry>(data);
  }

  /// A new entry always replaces the old one, so the table needs no clearing between turns.
  void store(std::uint64_t hash, Entry entry) {
    Slot& slot = slots_[hash & (slots_.size() - 1)];
    const auto data = std::bit_cast<std::uint64_t>(entry);
    slot.key.store(hash ^ data, std::memory_order_relaxed);
    slot.data.store(data, std::memory_order_relaxed);
  }

 private:
  struct Slot {
    std::atomic<std::uint64_t> key;
    std::atomic<std::uint64_t> data;
  };

  std::vector<Slot> slots_;
};

}  // namespace agon

// The judge's Blackjack cards. Logs depend on this definition, which docs/games/blackjack.md
// repeats:
//
//   key     the 32-byte BLAKE2b hash, without a key, of "agon blackjack 1:" and the seed's bytes
//   stream  ChaCha20 with a 64-bit nonce, from block 0. The nonce is 2 * hand for the player and
//           2 * hand + 1 for the dealer, lowest byte first
//   cards   each byte below 247 gives one: min(byte mod 13 + 1, 10). Other bytes are skipped
//   shoe    block `index` of the stream begins with a 64-bit number, lowest byte first,
//           which is taken modulo the cards that are left
#pragma once

#include <agon/games/blackjack/rules.hpp>

#include <array>
#include <string>

namespace agon::judge {

class SecretCards {
 public:
  using Seed = std::string;

  explicit SecretCards(const Seed& seed);

  static Seed random_seed(Rng& rng) { return std::to_string(rng()); }

  [[nodiscard]] int card(int hand, blackjack::Side side, int index) const;
  [[nodiscard]] int below(int hand, blackjack::Side side, int index, int bound) const;

 private:
  [[nodiscard]] std::array<unsigned char, 64> block(int hand, blackjack::Side side,
                                                    std::uint64_t number) const;

  std::array<unsigned char, 32> key_{};
};

using SecretBlackjack = blackjack::Table<SecretCards>;

}  // namespace agon::judge

#include "judge/game/builtin/secret_cards.hpp"
#include "judge/platform/text.hpp"

#include <boost/endian/conversion.hpp>

#include <sodium.h>

namespace agon::judge {

SecretCards::SecretCards(const Seed& seed) {
  static_assert(sizeof(key_) == crypto_stream_chacha20_KEYBYTES);
  if (sodium_init() < 0) {
    throw HostError("libsodium could not start");
  }
  const std::string text = "agon blackjack 1:" + seed;
  crypto_generichash_blake2b(key_.data(), key_.size(),
                             reinterpret_cast<const unsigned char*>(text.data()), text.size(),
                             nullptr, 0);
}

std::array<unsigned char, 64> SecretCards::block(int hand, blackjack::Side side,
                                                 std::uint64_t number) const {
  const std::uint64_t stream = 2 * static_cast<std::uint64_t>(hand) + static_cast<unsigned>(side);
  std::array<unsigned char, crypto_stream_chacha20_NONCEBYTES> nonce{};
  boost::endian::store_little_u64(nonce.data(), stream);
  std::array<unsigned char, 64> bytes{};
  crypto_stream_chacha20_xor_ic(bytes.data(), bytes.data(), bytes.size(), nonce.data(), number,
                                key_.data());
  return bytes;
}

int SecretCards::card(int hand, blackjack::Side side, int index) const {
  constexpr int kFairBytes = 256 / blackjack::kRanks * blackjack::kRanks;
  for (std::uint64_t number = 0;; ++number) {
    for (const int byte : block(hand, side, number)) {
      if (byte < kFairBytes && index-- == 0) {
        return blackjack::card_of_rank(byte % blackjack::kRanks);
      }
    }
  }
}

int SecretCards::below(int hand, blackjack::Side side, int index, int bound) const {
  const std::uint64_t number = boost::endian::load_little_u64(block(hand, side, index).data());
  return static_cast<int>(number % bound);
}

}  // namespace agon::judge

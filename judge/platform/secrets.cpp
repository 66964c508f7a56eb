#include "judge/platform/secrets.hpp"
#include "judge/platform/text.hpp"

#include <sodium.h>

#include <array>

namespace agon::judge {
namespace {

using Digest = std::array<unsigned char, 16>;

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) {
    throw HostError("libsodium cannot start");
  }
}

template <std::size_t Size>
std::string to_hex(const std::array<unsigned char, Size>& digest) {
  std::array<char, 2 * Size + 1> text{};
  return sodium_bin2hex(text.data(), text.size(), digest.data(), digest.size());
}

}  // namespace

struct Hasher::State {
  crypto_generichash_state hash;
};

Hasher::Hasher() : state_(std::make_unique<State>()) {
  start_sodium();
  crypto_generichash_init(&state_->hash, nullptr, 0, sizeof(Digest));
}

Hasher::~Hasher() = default;

Hasher& Hasher::add(std::string_view piece) {
  const std::string length = std::to_string(piece.size()) + ':';
  for (const std::string_view part : {std::string_view(length), piece}) {
    crypto_generichash_update(&state_->hash, reinterpret_cast<const unsigned char*>(part.data()),
                              part.size());
  }
  return *this;
}

std::string Hasher::hex() {
  Digest digest{};
  crypto_generichash_final(&state_->hash, digest.data(), digest.size());
  return to_hex(digest);
}

std::string derive_text(std::string_view seed, std::string_view purpose) {
  return Hasher().add(seed).add(purpose).hex();
}

std::uint64_t derive_number(std::string_view seed, std::string_view purpose) {
  return std::stoull(derive_text(seed, purpose).substr(0, 16), nullptr, 16);
}

std::string sha256_hex(std::string_view text) {
  start_sodium();
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(text.data()),
                     text.size());
  return to_hex(digest);
}

std::string random_token() {
  start_sodium();
  Digest bytes{};
  randombytes_buf(bytes.data(), bytes.size());
  return to_hex(bytes);
}

std::string hash_password(std::string_view password) {
  start_sodium();
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str(hash.data(), password.data(), password.size(),
                        crypto_pwhash_OPSLIMIT_INTERACTIVE,
                        crypto_pwhash_MEMLIMIT_INTERACTIVE) != 0) {
    throw HostError("there is not enough memory to hash a password");
  }
  return hash.data();
}

bool is_password(std::string_view password, const std::string& hash) {
  start_sodium();
  return crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
}

bool same_token(std::string_view given, std::string_view expected) {
  return given.size() == expected.size() &&
         sodium_memcmp(given.data(), expected.data(), given.size()) == 0;
}

}  // namespace agon::judge

// Hashes, derived seeds and tokens, all from libsodium.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace agon::judge {

/// BLAKE2b with a 128-bit result. Each piece is hashed after its length, so pieces cannot run
/// together.
class Hasher {
 public:
  Hasher();
  ~Hasher();

  Hasher& add(std::string_view piece);

  /// Ends the hash, as 32 hexadecimal digits.
  std::string hex();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A hash of `seed` and `purpose`, which reveals nothing about `seed`: 128 bits as text, or 64.
std::string derive_text(std::string_view seed, std::string_view purpose);
std::uint64_t derive_number(std::string_view seed, std::string_view purpose);

/// SHA-256 as 64 hexadecimal digits, which anyone can check with `sha256sum`.
std::string sha256_hex(std::string_view text);

/// 128 bits from the system's random source, as hexadecimal digits.
std::string random_token();

/// An Argon2id hash with its salt and costs, as text. It takes about 64 MiB and a tenth of a
/// second.
std::string hash_password(std::string_view password);
bool is_password(std::string_view password, const std::string& hash);

/// Compares in a time that does not depend on where they differ.
bool same_token(std::string_view given, std::string_view expected);

}  // namespace agon::judge

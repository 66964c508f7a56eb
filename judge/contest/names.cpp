#include "judge/contest/contest.hpp"

#include <agon/protocol/text_file.hpp>

#include <boost/regex/pending/unicode_iterator.hpp>

namespace agon::judge::contest {
namespace {

constexpr std::ptrdiff_t kMaxNameLetters = 64;

bool is_space(char32_t code) {
  return code == ' ' || code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F ||
         code == 0x205F || code == 0x3000;
}

bool is_invisible(char32_t code) {
  return code == 0xAD || code == 0x34F || code == 0x115F || code == 0x1160 || code == 0x180E ||
         (code >= 0x200B && code <= 0x200F) || (code >= 0x2060 && code <= 0x2064) ||
         code == 0x2800 || code == 0x3164 || code == 0xFEFF || code == 0xFFA0;
}

}  // namespace

std::string checked_name(std::string_view what, std::string_view typed) {
  const auto refuse = [&] {
    throw InputError(
        fmt::format("the {} must be plain text of 1 to {} characters", what, kMaxNameLetters));
  };
  if (typed = trim(typed); !to_utf8(std::string(typed), "UTF-8")) {
    refuse();
  }
  using Decoder = boost::u8_to_u32_iterator<std::string_view::iterator, char32_t>;
  std::u32string letters;
  for (Decoder at(typed.begin()); at != Decoder(typed.end()); ++at) {
    // "e" and a separate accent look like "é", so two teams could seem to have one name.
    if (*at >= 0x300 && *at <= 0x328 && !letters.empty() && letters.back() < 0x80) {
      throw InputError(
          fmt::format("the {} has an accent that is separate from its letter. Type the name, and "
                      "do not paste it",
                      what));
    }
    if (!is_invisible(*at) && (!is_space(*at) || !letters.ends_with(U' '))) {
      letters += is_space(*at) ? U' ' : *at;
    }
  }
  using Encoder = boost::u32_to_u8_iterator<std::u32string::iterator, char>;
  const std::string name(trim(std::string(Encoder(letters.begin()), Encoder(letters.end()))));
  if (name.empty() || std::ssize(letters) > kMaxNameLetters || printable(name) != name) {
    refuse();
  }
  return name;
}

}  // namespace agon::judge::contest

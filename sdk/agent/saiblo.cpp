// The part of Saiblo's protocol that needs no game. The rest is in games/elimination/saiblo.cpp.
#include <agon/agent/saiblo.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

namespace agon {

std::vector<std::uint64_t> saiblo_numbers(std::string_view line) {
  std::vector<std::uint64_t> numbers;
  for (const std::string_view word : split(trim(line), ' ')) {
    const auto number = parse_number<std::uint64_t>(word);
    if (!number) {
      return {};
    }
    numbers.push_back(*number);
  }
  return numbers;
}

bool is_saiblo_greeting(std::string_view line) {
  const auto numbers = saiblo_numbers(line);
  return numbers.size() == 2 && numbers[1] <= 1;
}

void refuse_saiblo(Player& player, Connection& /*connection*/, std::string_view /*greeting*/) {
  throw InputError(cat("on Saiblo the SDK plays only elimination, not ", player.game()));
}

}  // namespace agon

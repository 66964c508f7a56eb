#include <agon/games/blackjack/policy.hpp>
#include <agon/learn/stored.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

namespace agon::blackjack {
namespace {

constexpr StoredKind kKind{"blackjack-policy", 1, "agon train blackjack mc-es"};

std::string row_name(int total, bool soft) { return cat(soft ? "soft " : "hard ", total); }

}  // namespace

std::string policy_row(const Policy& policy, int total, bool soft) {
  std::string row;
  for (int dealer = kAce; dealer <= kTen; ++dealer) {
    row += policy[Situation{total, soft, dealer}.index()] == kHit ? 'H' : 'S';
  }
  return row;
}

Policy read_policy(const std::string& path) {
  Policy policy;
  read_stored(path, kKind, [&](const Json& json) {
    for (int first = 0; first < kSituations; first += kTen) {
      const std::string name = row_name(Situation::at(first).total, Situation::at(first).soft);
      std::string row = string_field(field(json, "policy"), name);
      std::erase(row, ' ');
      if (row.size() != kTen || row.find_first_not_of("hs") != std::string::npos) {
        throw FieldError(name,
                         cat('"', name, "\" must be ten letters, H (hit) or S (stick), for the ",
                             "dealer's ace, 2, ... 10, not ", excerpt(row, 20)));
      }
      for (const char letter : row) {
        policy.push_back(letter == 'h' ? kHit : kStick);
      }
    }
  });
  return policy;
}

std::string policy_text(const Policy& policy) {
  std::vector<std::string> rows;
  for (int first = 0; first < kSituations; first += kTen) {
    const auto [total, soft, dealer] = Situation::at(first);
    rows.push_back(
        cat('"', row_name(total, soft), R"(": ")", policy_row(policy, total, soft), '"'));
  }
  return stored_text(kKind, {R"("policy": )" + json_block('{', rows, '}')});
}

}  // namespace agon::blackjack

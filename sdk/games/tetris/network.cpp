#include <agon/games/tetris/network.hpp>
#include <agon/learn/stored.hpp>
#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/settings.hpp>

#include <nlohmann/json.hpp>

#include <charconv>

namespace agon::tetris {
namespace {

constexpr StoredKind kKind{"tetris-network", 1, "agon train tetris network"};
/// A file has each weight plus this, as two hexadecimal digits.
constexpr int kOffset = Network::kMaxWeight;

Network from_json(const Json& json) {
  const std::vector<std::string> texts = strings_field(json, "rows");
  require_range("the number of \"rows\"", std::ssize(texts), Network::kRows, Network::kRows);
  Network network;
  for (std::size_t row = 0; row < texts.size(); ++row) {
    bool is_valid = texts[row].size() == 2 * network.rows[row].size();
    for (std::size_t unit = 0; is_valid && unit < Network::kUnits; ++unit) {
      const char* const digits = &texts[row][2 * unit];
      std::uint8_t stored = 0;
      is_valid = std::from_chars(digits, digits + 2, stored, 16).ptr == digits + 2 &&
                 stored <= 2 * kOffset;
      network.rows[row][unit] = static_cast<std::int16_t>(stored - kOffset);
    }
    if (!is_valid) {
      throw InputError(cat("row ", row + 1, " is not ", Network::kUnits,
                           " pairs of hexadecimal digits, each from 00 to fe. `", kKind.made_by,
                           "` writes a file of the right form"));
    }
  }
  return network;
}

}  // namespace

const Network& Network::trained() {
  static const Network network = from_json(parse_json(
#include "network_text.inc"
      ));
  return network;
}

Network Network::read(const std::string& path) {
  Network network;
  read_stored(path, kKind, [&](const Json& json) { network = from_json(json); });
  return network;
}

std::string Network::text() const {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::vector<std::string> texts;
  for (const Row& row : rows) {
    std::string& text = texts.emplace_back("\"");
    for (const int weight : row) {
      text += {kHex[(weight + kOffset) / 16], kHex[(weight + kOffset) % 16]};
    }
    text += '"';
  }
  return stored_text(kKind, {R"("rows": )" + json_block('[', texts, ']')});
}

Network::Outlook Network::outlook(Preview pieces) const {
  Outlook outlook;
  detail::for_each_prospect(pieces, [&](int row) {
    for (int unit = 0; unit < kUnits; ++unit) {
      outlook.bias[unit] = static_cast<std::int16_t>(outlook.bias[unit] + rows[row][unit]);
      outlook.output[unit] = static_cast<std::int16_t>(outlook.output[unit] + rows[row + 1][unit]);
    }
  });
  return outlook;
}

}  // namespace agon::tetris

#include "judge/log/exchange.hpp"

#include <agon/settings.hpp>

#include <boost/algorithm/hex.hpp>

namespace agon::judge {
namespace {

/// With every byte escaped, this still fits in a log's line.
constexpr std::size_t kMaxCapturedBytes = std::size_t{2} << 20U;

Json party_json(int party) {
  return party >= 0 ? Json(party) : Json(party == ExchangeRecord::kJudge ? "judge" : "logic");
}

int read_party(const Json& json, const char* key, int seats) {
  for (const int party : {ExchangeRecord::kJudge, ExchangeRecord::kLogic}) {
    if (field(json, key) == party_json(party)) {
      return party;
    }
  }
  require_range(key, int_field(json, key), 0, seats - 1);
  return int_field(json, key);
}

}  // namespace

std::string to_line(const ExchangeRecord& record) {
  OrderedJson json{
      {"type", "exchange"}, {"from", party_json(record.from)}, {"to", party_json(record.to)}};
  if (record.from >= 0) {
    json["ms"] = json_number(std::round(record.ms * 1000) / 1000);
  }
  const std::string logged(head(record.bytes, kMaxCapturedBytes));
  if (logged.size() < record.bytes.size()) {
    json["dropped"] = record.bytes.size() - logged.size();
  }
  try {
    json["text"] = logged;
    return json.dump() + '\n';
  } catch (const Json::type_error&) {  // It is not UTF-8.
    json.erase("text");
    json["hex"] = boost::algorithm::hex_lower(logged);
    return json_line(json);
  }
}

ExchangeRecord read_exchange(const Json& json, int seats) {
  try {
    return {read_party(json, "from", seats), read_party(json, "to", seats),
            json.contains("hex") ? boost::algorithm::unhex(string_field(json, "hex"))
                                 : string_field(json, "text"),
            json.contains("ms") ? number_field(json, "ms") : 0};
  } catch (const boost::algorithm::hex_decode_error&) {
    throw InputError("\"hex\" must be pairs of hexadecimal digits");
  }
}

fs::path replay_file_of(const fs::path& log) {
  return log.extension() == ".jsonl" ? fs::path(log).replace_extension(".replay")
                                     : fs::path(log.string() + ".replay");
}

}  // namespace agon::judge

#include "judge/match/exchange.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>
#include <agon/settings.hpp>

#include <boost/algorithm/hex.hpp>
#include <nlohmann/json.hpp>

#include <fcntl.h>

#include <csignal>

namespace agon {
namespace {

/// With every byte escaped, this still fits in a log's line.
constexpr std::size_t kMaxKeptBytes = std::size_t{2} << 20U;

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
  JsonWriter out;
  out.text("type", "exchange").value("from", party_json(record.from));
  out.value("to", party_json(record.to));
  if (record.from >= 0) {
    out.number("ms", std::round(record.ms * 1000) / 1000);
  }
  const std::string kept(head(record.bytes, kMaxKeptBytes));
  if (kept.size() < record.bytes.size()) {
    out.number("dropped", static_cast<double>(record.bytes.size() - kept.size()));
  }
  try {
    return out.raw("text", Json(kept).dump()).line();
  } catch (const Json::type_error&) {  // It is not UTF-8.
    return out.text("hex", boost::algorithm::hex_lower(kept)).line();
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

bool is_finished(const fs::path& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  // A writer denies the lease. If it is broken in its one instant, the signal is one that is
  // ignored.
  return file && ::fcntl(file.get(), F_SETSIG, SIGURG) == 0 &&
         ::fcntl(file.get(), F_SETLEASE, F_RDLCK) == 0 &&
         ::fcntl(file.get(), F_SETLEASE, F_UNLCK) == 0;
}

}  // namespace agon

#include "judge/event/tournament/logged_results.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/sqlite.hpp"

#include <agon/random.hpp>

#include <bit>

namespace agon::judge::tournament {
namespace {

constexpr int kIndexFormat = 2;

constexpr const char* kSchema = R"(
  CREATE TABLE IF NOT EXISTS results (
    file TEXT NOT NULL, seat INTEGER NOT NULL,
    round INTEGER NOT NULL, pairing INTEGER NOT NULL, game INTEGER NOT NULL,
    agent TEXT NOT NULL, score REAL NOT NULL, rank INTEGER NOT NULL, verdict TEXT NOT NULL, think_ms REAL NOT NULL,
    file_size INTEGER NOT NULL, file_modified_ns INTEGER NOT NULL, checksum INTEGER NOT NULL,
    amendments INTEGER NOT NULL, rules INTEGER NOT NULL,
    PRIMARY KEY (file, seat)) WITHOUT ROWID)";

constexpr int kIndexWaitMs = 1000;

/// Detects a row that was damaged or edited, and one that belongs to another tournament.
std::int64_t checksum(std::uint64_t salt, const Slot& slot, const Played& played,
                      std::size_t seat) {
  const Played::Seat& result = played.seats[seat];
  std::uint64_t sum = salt;
  for (const double value : std::initializer_list<double>{
           1.0 * slot.round, 1.0 * slot.pairing, 1.0 * slot.game, static_cast<double>(seat),
           1.0 * result.agent, 1.0 * result.rank, result.score + 0.0, result.think_ms,
           static_cast<double>(result.verdict), 1.0 * played.amendments,
           static_cast<double>(played.rules)}) {
    sum = mix64(sum + std::bit_cast<std::uint64_t>(value));
  }
  return static_cast<std::int64_t>(sum);
}

std::uint64_t salt_of(const TournamentPlan& plan) {
  std::uint64_t salt = 0;
  for (const char letter : plan.id) {
    salt = mix64(salt + static_cast<unsigned char>(letter));
  }
  return salt;
}

}  // namespace

Results read_index(const fs::path& path, const TournamentPlan& plan) {
  const EntrantNumbers numbers = plan.numbers();
  Results logs;
  try {
    Database database(path, Database::Mode::read, kIndexWaitMs);
    if (database.number("PRAGMA user_version") != kIndexFormat) {
      throw HostError("it has another version");
    }
    Statement rows = database.prepare(
        "SELECT seat, round, pairing, game, agent, rank, score, think_ms, verdict, "
        "file_size, file_modified_ns, checksum, amendments, rules FROM results ORDER BY "
        "file, seat");
    for (const std::uint64_t salt = salt_of(plan); rows.step();) {
      const Slot slot{rows.integer(1), rows.integer(2), rows.integer(3)};
      Played& played = logs.try_emplace(logs.end(), slot)->second;
      if (played.seats.empty()) {
        played = {.amendments = rows.integer(12),
                  .rules = static_cast<std::uint64_t>(rows.wide(13)),
                  .stamp = {rows.wide(9), rows.wide(10)}};
        played.seats.reserve(plan.seats());
      }
      played.seats.push_back({numbers.at(std::string(rows.text(4))), rows.integer(5), rows.real(6),
                              rows.real(7), parse_verdict(rows.text(8))});
      if (rows.wide(11) != checksum(salt, slot, played, played.seats.size() - 1)) {
        throw HostError("a row has been altered");
      }
    }
  } catch (const std::exception& error) {
    report::debug(fmt::format("not using {}: {}", path.string(), error.what()));
    return {};
  }
  std::erase_if(logs,
                [&](const auto& each) { return std::ssize(each.second.seats) != plan.seats(); });
  return logs;
}

void write_index(const fs::path& path, const TournamentPlan& plan, const Results& logs,
                 bool replace) {
  if (replace) {
    std::error_code ignored;
    fs::remove(path, ignored);
    fs::remove(path.string() + "-journal", ignored);
  }
  try {
    Database database(path, Database::Mode::create, kIndexWaitMs);
    database.run("PRAGMA synchronous = OFF");
    database.run("BEGIN IMMEDIATE");
    database.run(kSchema);
    database.run(fmt::format("PRAGMA user_version = {}", kIndexFormat));
    Statement insert =
        database.prepare("INSERT OR REPLACE INTO results VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)");
    const std::uint64_t salt = salt_of(plan);
    for (const auto& [slot, played] : logs) {
      const std::string file = slot.id() + ".jsonl";
      for (std::size_t seat = 0; seat < played.seats.size(); ++seat) {
        const Played::Seat& result = played.seats[seat];
        insert
            .bind({file, seat, slot.round, slot.pairing, slot.game,
                   plan.entrants[result.agent].name, result.score, result.rank,
                   agon::to_string(result.verdict), result.think_ms, played.stamp.size,
                   played.stamp.modified_ns, checksum(salt, slot, played, seat), played.amendments,
                   played.rules})
            .step();
      }
    }
    database.run("COMMIT");
  } catch (const HostError& error) {
    report::debug(fmt::format("cannot write {}: {}", path.string(), error.what()));
  }
}

}  // namespace agon::judge::tournament

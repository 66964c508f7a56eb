#include "judge/cli/relayed_replay.hpp"
#include "judge/cli/result_text.hpp"
#include "judge/cli/table.hpp"
#include "judge/host/report.hpp"
#include "judge/match/log_reader.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <fcntl.h>

#include <iostream>

namespace agon::cli {

void print_exchanges(const fs::path& log) {
  LogReader reader(log);
  const auto name = [&](int party) -> std::string {
    if (party >= 0) {
      return printable(reader.header().agents.at(party).name);
    }
    return party == ExchangeRecord::kJudge ? "judge" : "logic";
  };
  reader.on_exchange = [&](const ExchangeRecord& record) {
    std::cout << name(record.from) << " > " << name(record.to) << ": " << printable(record.bytes)
              << '\n';
  };
  while (const auto record = reader.next()) {
    if (const auto* output = std::get_if<OutputRecord>(&*record)) {
      std::cout << indented(output->text, cat("    ", name(output->seat), "| "));
    } else if (const auto* result = std::get_if<ResultRecord>(&*record)) {
      std::cout << '\n' << result_text(*result) << conditions_line(reader.header());
      return;
    }
  }
  report::warning("the log is cut off: it has no result");
}

std::string kept_replay(const fs::path& log) {
  if (!fs::is_regular_file(replay_file_of(log))) {
    throw InputError(cat("there is no ", replay_file_of(log).string(),
                         ": the logic wrote no replay, or it was not moved with the log"));
  }
  return read_all(open_file(replay_file_of(log), O_RDONLY), SIZE_MAX);
}

}  // namespace agon::cli

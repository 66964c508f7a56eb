#include "judge/log/reader.hpp"
#include "judge/log/redact.hpp"
#include "judge/log/writer.hpp"

namespace agon::judge {

void copy_redacted(const fs::path& log, const fs::path& copy,
                   const std::vector<std::string>& readers) {
  LogReader original(log);
  LogWriter writer(copy, /*overwrite=*/true);
  HeaderRecord header = original.header();
  for (AgentRecord& agent : header.agents) {
    agent.spec = agent.name;
  }
  writer.add(header);
  const auto is_own = [&](std::size_t seat) {
    return seat < header.agents.size() && std::ranges::count(readers, header.agents[seat].name) > 0;
  };
  constexpr int kRecordsInMemory = 1000;
  for (int count = 1; std::optional<LogReader::Record> record = original.next(); ++count) {
    if (const auto* output = std::get_if<OutputRecord>(&*record);
        output != nullptr && !is_own(output->seat)) {
      continue;
    }
    if (auto* move = std::get_if<MoveRecord>(&*record); move != nullptr && !is_own(move->seat)) {
      move->note.clear();
      move->numbers.clear();
    } else if (auto* forfeit = std::get_if<ForfeitRecord>(&*record);
               forfeit != nullptr && !is_own(forfeit->seat)) {
      forfeit->detail.clear();
    } else if (auto* result = std::get_if<ResultRecord>(&*record)) {
      for (std::size_t seat = 0; seat < result->seats.size(); ++seat) {
        result->seats[seat].detail = is_own(seat) ? result->seats[seat].detail : "";
      }
    }
    std::visit([&](const auto& each) { writer.add(each); }, *record);
    if (count % kRecordsInMemory == 0) {
      writer.flush();
    }
  }
  writer.flush();
}

}  // namespace agon::judge

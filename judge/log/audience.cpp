#include "judge/log/audience.hpp"
#include "judge/log/reader.hpp"
#include "judge/log/writer.hpp"

#include <agon/protocol/text.hpp>
#include <agon/settings.hpp>

#include <nlohmann/json.hpp>

namespace agon::judge {

namespace {

const Json::json_pointer kDeclaredOptions("/external/manifest/options");

/// The tables of the hidden options, by their names as game.toml spells them. Their keys are in
/// lower case.
std::map<std::string, Assignments> hidden_tables(const Json& fields) {
  std::map<std::string, Assignments> tables;
  const Json declared =
      fields.contains(kDeclaredOptions) ? fields[kDeclaredOptions] : Json::object();
  for (const auto& [name, written] : declared.items()) {
    Assignments table;
    for (const auto& [key, value] : written.items()) {
      table[lower_case(key)] = dump(value);
    }
    if (table["hidden"] == "true") {
      tables[name] = std::move(table);
    }
  }
  return tables;
}

}  // namespace

std::vector<std::string> hidden_options_in(const Json& fields) {
  return list_of(hidden_tables(fields), [](const auto& each) { return lower_case(each.first); });
}

bool has_secret_options(const Json& fields, const Json& options) {
  return std::ranges::any_of(hidden_tables(fields), [&](const auto& each) {
    const auto usual = each.second.find("default");
    return usual == each.second.end() ||
           options.value(lower_case(each.first), Json()) != parse_json(usual->second);
  });
}

bool Audience::sees_agent(const HeaderRecord& header, int seat) const {
  return sees_all_agents || (seat >= 0 && seat < std::ssize(header.agents) &&
                             std::ranges::count(own_agents, header.agents[seat].name) > 0);
}

HeaderRecord Audience::view_of(HeaderRecord header) const {
  for (AgentRecord& agent : header.agents) {
    agent.spec = agent.name;
  }
  if (sees_hidden_options) {
    return header;
  }
  if (has_secret_options(header.context, header.options)) {
    header.context[kOptionsWithheld] = true;
  }
  for (const auto& [name, table] : hidden_tables(header.context)) {
    header.options.erase(lower_case(name));
    header.context[kDeclaredOptions].erase(name);
  }
  return header;
}

void copy_for(const Audience& audience, const fs::path& log, const fs::path& copy) {
  LogReader original(log);
  LogWriter writer(copy, /*overwrite=*/true);
  writer.add(audience.view_of(original.header()));
  const auto is_own = [&](std::size_t seat) {
    return audience.sees_agent(original.header(), static_cast<int>(seat));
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

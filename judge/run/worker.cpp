#include "judge/run/event_folder.hpp"
#include "judge/run/worker.hpp"
#include "judge/store/copies.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge {
namespace {

constexpr int kBatchVersion = 1;
constexpr std::size_t kMaxBatchBytes = std::size_t{1} << 30U;

struct Batch {
  Json header;
  std::vector<MatchSpec> specs;
};

/// Whether a name from the file, joined to the event's folder, stays in that folder.
bool stays_inside(const fs::path& name) {
  // NOLINTNEXTLINE(modernize-use-ranges): not every library makes a path a range
  return name.is_relative() && std::find(name.begin(), name.end(), "..") == name.end();
}

Batch read_batch(const fs::path& file, const Shard& shard) {
  const std::string text = read_text_file(file, kMaxBatchBytes);
  Batch batch;
  int number = 0;
  try {
    for (const std::string_view line : split(trim(text), '\n')) {
      if (++number == 1) {
        require_version(batch.header = parse_json(line), kBatchVersion);
        if (!stays_inside(string_field(batch.header, "logs")) ||
            !stays_inside(string_field(batch.header, "running"))) {
          throw InputError("the logs must lie in the event's folder");
        }
      } else if (shard.has(number - 2) &&
                 !stays_inside(batch.specs.emplace_back(read_match_spec(parse_json(line))).id)) {
        throw InputError("the id of a match must be a file's name");
      }
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}, line {}: {}. Give a file that --on slurm wrote",
                                 file.string(), number, error.what()));
  }
  return batch;
}

}  // namespace

void write_batch(const fs::path& file, const fs::path& folder, const LogFolder& logs,
                 const ProgramStore& programs, std::span<const MatchSpec* const> specs) {
  Json agents = Json::object();
  std::string lines;
  for (const MatchSpec* spec : specs) {
    lines += to_line(*spec);
    for (const SeatSpec& seat : spec->seats) {
      if (!agents.contains(seat.agent)) {
        agents[seat.agent] = agent_json(programs.agent({.name = seat.name, .agent = seat.agent}));
      }
    }
  }
  const MatchSpec& first = *specs.front();
  OrderedJson header{{"version", kBatchVersion},
                     {"logs", real_path(logs.path()).lexically_relative(real_path(folder))},
                     {"running", real_path(logs.running()).lexically_relative(real_path(folder))},
                     {"agents", agents}};
  header.update(settings_json(
      {programs.game(first.game), /*seed=*/"", first.options, first.limits, programs.hosting()}));
  // Private, because it holds the seeds of games that are still to come.
  write_file(file, json_line(header) + lines, /*overwrite=*/true, 0600);
}

std::vector<MatchSpec> matches_of_batch(const fs::path& file) { return read_batch(file, {}).specs; }

long play_batch(const fs::path& folder, const fs::path& file, const Shard& shard, int jobs,
                const ProgressFunction& on_progress) {
  Batch batch = read_batch(file, shard);
  LogFolder store(folder / string_field(batch.header, "logs"),
                  folder / string_field(batch.header, "running"));
  std::erase_if(batch.specs, [&](const MatchSpec& spec) { return store.find(spec).has_value(); });
  if (batch.specs.empty()) {
    return 0;
  }
  Json records = Json::array();
  std::map<std::string, std::size_t> index_of;
  for (const MatchSpec& spec : batch.specs) {
    for (const SeatSpec& seat : spec.seats) {
      if (index_of.try_emplace(seat.agent, records.size()).second) {
        records.push_back(field(field(batch.header, "agents"), seat.agent));
      }
    }
  }
  MatchSettings settings = read_settings(batch.header, {.to_play = true, .event = folder});
  settings.hosting = with_copied_languages(settings.hosting, folder);
  ProgramStore programs(settings);
  // An agent's id can differ here, since it may depend on where the files lie.
  const std::vector<SeatSpec> seats = programs.add(
      rebuild_agents(agents_from_copies(records, folder, settings.hosting), settings, folder));
  ListScheduler list;
  for (MatchSpec& spec : batch.specs) {
    for (SeatSpec& seat : spec.seats) {
      seat.agent = seats[index_of[seat.agent]].agent;
    }
    list.queue.push_back(std::move(spec));
  }

  long done = 0;
  Execution{.jobs = jobs}
      .run(list, programs, store, folder, "",
           [&](const MatchOutcome& /*outcome*/) { on_progress(++done, std::ssize(batch.specs)); })
      .throw_if_any("The same command tries them again.");
  return done;
}

}  // namespace agon::judge

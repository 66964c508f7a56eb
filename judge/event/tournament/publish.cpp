#include "judge/event/tournament/publish.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/log/audience.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/secrets.hpp"

#include <agon/threads/parallel.hpp>

namespace agon::judge::tournament {
namespace {

Entrant public_entrant(const Entrant& entrant) {
  return {.name = entrant.name,
          .spec = entrant.name,
          .hash = entrant.hash,
          .failure = entrant.failure.empty() ? "" : "it could not be built",
          .remote = entrant.remote,
          .late = entrant.late};
}

TournamentPlan public_version(TournamentPlan plan, bool with_hidden) {
  plan.entrants = list_of(plan.entrants, public_entrant);
  plan.match = published_settings(plan.match);
  const Json fields = plan.match.game->recall_fields();
  if (!with_hidden && has_secret_options(fields, plan.match.options)) {
    plan.withholds_options = true;
    for (const std::string& name : hidden_options_in(fields)) {
      plan.match.options.erase(name);
    }
  }
  plan.is_public = true;
  return plan;
}

void write_public_copy(const Record& record, const Folder& copy, bool with_hidden,
                       Publication& written) {
  const Tournament& tournament = record.tournament();
  const TournamentPlan plan = public_version(tournament.plan, with_hidden);
  copy.write_plan(plan);
  for (Amendment amendment : tournament.rulings.amendments()) {
    amendment.version =
        amendment.version ? std::optional(public_entrant(*amendment.version)) : std::nullopt;
    static_cast<void>(copy.add_amendment(amendment, plan));
  }
  for (const auto& [number, round] : record.recorded_rounds()) {
    static_cast<void>(copy.add_round(number, round, plan, tournament.rulings));
  }
  if (const fs::path games = record.folder().path() / "game"; fs::exists(games)) {
    fs::copy(games, copy.path() / "game",
             fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  } else {
    plan.match.game->copy_into(copy.path());
  }
  // Voided logs are copied too, so that anyone can see what an amendment removed.
  std::vector<Slot> slots;
  std::ranges::set_difference(record.logs() | std::views::keys, tournament.stray,
                              std::back_inserter(slots));
  parallel_for(static_cast<int>(slots.size()), host_cores(), [&](int i) {
    copy_for({.sees_hidden_options = !plan.withholds_options}, record.folder().log(slots[i]),
             copy.log(slots[i]));
  });
  write_file(copy.seed(), plan.match.seed, /*overwrite=*/false);
  store_standings(Record(copy, {}, Record::Source::logs));
  written.logs += std::ssize(slots);
  written.withholds_options = written.withholds_options || plan.withholds_options;
}

}  // namespace

std::vector<Record> finished_tournaments(const fs::path& event) {
  std::vector<Record> records =
      list_of(tournaments_in(event), [](const Folder& folder) { return Record(folder); });
  const auto is_finished = [](const Record& record) { return record.tournament().is_finished(); };
  if (records.size() < read_stages(event).size() || !std::ranges::all_of(records, is_finished)) {
    throw InputError(
        fmt::format("{} is not finished, and its logs could give away games that are still to "
                    "come. Finish it first: agon resume {}",
                    event.string(), shell_quote(event.string())));
  }
  return records;
}

void write_new_folder(const fs::path& out, const std::function<void(const fs::path&)>& fill) {
  if (out.empty() || (fs::exists(out) && (!fs::is_directory(out) || !fs::is_empty(out)))) {
    throw InputError("give --out a new or empty folder");
  }
  const fs::path target = real_path(out / ".");
  const fs::path part =
      fmt::format("{}.{}.part", (target.has_filename() ? target : target.parent_path()).string(),
                  random_token().substr(0, 8));
  try {
    create_folders(part);
    fill(part);
    fs::rename(part, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove_all(part, ignored);
    throw;
  }
}

Publication publish(const fs::path& event, const fs::path& out, bool with_hidden) {
  const std::vector<Record> records = finished_tournaments(event);
  std::vector<Stage> stages = read_stages(event);
  if (!std::ranges::all_of(stages_after(Folder(event)), was_finished)) {
    throw InputError(
        "the seed of this stage may give away those of the later stages. Finish the event first");
  }
  Publication written;
  write_new_folder(out, [&](const fs::path& copy) {
    for (Stage& stage : stages) {
      stage.plan = public_version(stage.plan, with_hidden);
    }
    if (!stages.empty()) {
      write_stages(copy, stages);
    }
    for (std::size_t i = 0; i < records.size(); ++i) {
      write_public_copy(records[i], Folder(stages.empty() ? copy : copy / stages[i].folder),
                        with_hidden, written);
    }
  });
  for (const Record& record : records) {
    write_file(record.folder().seed(), record.plan().match.seed, /*overwrite=*/true);
  }
  return written;
}

}  // namespace agon::judge::tournament

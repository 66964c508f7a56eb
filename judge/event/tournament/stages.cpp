#include "judge/event/tournament/stages.hpp"
#include "judge/platform/report.hpp"

#include <boost/algorithm/string/replace.hpp>

namespace agon::judge::tournament {
namespace {

EventFolder stages_folder(const fs::path& event) { return {event, EventKind::stages}; }

std::string folder_name(std::size_t index, std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; }, '-');
  return fmt::format("{}-{}", index + 1, head(name, 60));
}

Entry enter_later_stage(const fs::path& event, const Stage& stage, const Stage& before,
                        const GameChange& change) {
  const Record earlier(Folder(event / before.folder), {.to_play = true});
  EntryRequest request{.plan = stage.plan,
                       .from = earlier.folder().path(),
                       .top = stage.top,
                       .allow_tcp = true,
                       .game_change = change};
  request.plan.match.game = earlier.plan().match.game;
  if (fs::exists(earlier.folder().path() / "languages.toml")) {
    request.plan.match.hosting.languages = real_path(earlier.folder().path() / "languages.toml");
  }
  const std::vector<int> best = qualifiers_of(earlier.tournament(), stage.top);
  const auto name_of = [&](int agent) { return earlier.plan().entrants[agent].name; };
  if (request.plan.anchor && std::ranges::count(best, request.plan.anchor->agent, name_of) == 0) {
    request.plan.anchor.reset();
  }
  const Folder folder(event / stage.folder);
  if (folder.has_settings() && folder.has_begun()) {
    const std::vector<Entrant> entered = folder.read_plan().entrants;
    const auto hash_of = [&](int agent) {
      return earlier.tournament().rulings.entrants()[agent].hash;
    };
    if (!std::ranges::equal(best, entered, {}, name_of, &Entrant::name) ||
        !std::ranges::equal(best, entered, {}, hash_of, &Entrant::hash)) {
      report::warning(
          fmt::format("the best agents of {} have changed since {} began. It goes on with those "
                      "that it began with. To play it anew, move {} away and resume",
                      before.name, stage.name, folder.path().string()));
      return reenter(folder, change);
    }
    if (!change.is_accepted) {
      request.plan.match.game = folder.read_plan({.to_play = true}).match.game;
    }
  }
  request.plan.match.options =
      request.plan.match.game->resolve_options(to_assignments(request.plan.match.options));
  return enter(request, folder);
}

void set_stage_key(Stage& stage, const std::string& key, const Json& table) {
  TournamentPlan& plan = stage.plan;
  SettingsTable numbers = plan_table(plan);
  std::ranges::copy(rows_named(limits_table(plan.match.limits), {"move_ms", "bank_ms"}),
                    std::back_inserter(numbers));
  numbers.push_back({"top", "", &stage.top, "", 1, kMaxEntrants});
  std::vector<std::string> keys = keys_of(numbers);
  const std::string word = boost::replace_all_copy(lower_case(key), "-", "_");
  if (std::ranges::count(keys, word) > 0) {
    apply_given(numbers, {{word, table[key]}});
  } else if (word == "name") {
    stage.name = trim(string_field(table, key));
  } else if (word == "format") {
    plan.format = parse_format(string_field(table, key));
  } else if (word == "options" && table[key].is_object()) {
    Assignments options = to_assignments(table[key]);
    options.merge(to_assignments(plan.match.options));
    plan.match.options = plan.match.game->resolve_options(options);
  } else {
    keys.insert(keys.begin(), {"name", "format", "[stage.options]"});
    throw InputError(unknown_choice_message("key", key, keys));
  }
}

}  // namespace

std::vector<Stage> stages_of(const Json& tables, const TournamentPlan& plan) {
  std::vector<Stage> stages;
  for (const Json& table : tables) {
    Stage& stage = stages.emplace_back(Stage{.name = "stage", .plan = plan});
    // Each stage has a seed of its own, so the games of one tell nothing about the next.
    stage.plan.match.seed += plan.match.seed.empty() ? "" : fmt::format("-{}", stages.size());
    with_error_prefix(fmt::format("stage {}", stages.size()), [&] {
      for (const auto& [key, value] : table.items()) {
        set_stage_key(stage, key, table);
      }
      if (stages.size() == 1 && stage.top > 0) {
        throw InputError("the first stage has every agent, so it takes no top");
      }
    });
  }
  return stages;
}

void check_stages(const std::vector<Stage>& stages, int entrants) {
  for (const Stage& stage : stages) {
    entrants = stage.top > 0 && &stage != stages.data() ? std::min(stage.top, entrants) : entrants;
    TournamentPlan plan = stage.plan;
    plan.anchor.reset();
    plan.entrants.resize(entrants);
    with_error_prefix("the stage " + excerpt(stage.name),
                      [&] { with_defaults(plan, std::nullopt); });
  }
}

std::vector<Stage> read_stages(const fs::path& event) {
  std::vector<Stage> stages;
  if (stages_folder(event).has_settings()) {
    stages_folder(event).read([&](const Json& json) {
      for (const Json& stage : array_field(json, "stages")) {
        const std::string& name = string_field(stage, "name");
        stages.push_back({name, int_field(stage, "top"), read_plan(field(stage, "plan")),
                          folder_name(stages.size(), name)});
      }
      require_range("the number of stages", std::ssize(stages), 1, kMaxStages);
    });
  }
  return stages;
}

void write_stages(const fs::path& event, const std::vector<Stage>& stages) {
  const auto stage_json = [](const Stage& stage) {
    return OrderedJson{{"name", stage.name}, {"top", stage.top}, {"plan", plan_json(stage.plan)}};
  };
  stages_folder(event).write({{"stages", json_list(stages, stage_json)}}, stages[0].plan.is_public);
}

std::vector<Folder> tournaments_in(const fs::path& event) {
  std::vector<Folder> folders;
  for (const Stage& stage : read_stages(event)) {
    if (Folder folder(event / stage.folder); folder.has_settings() || folders.empty()) {
      folders.push_back(std::move(folder));
    }
  }
  return folders.empty() ? std::vector{Folder(event)} : folders;
}

Folder find_tournament(const fs::path& event) { return tournaments_in(event).back(); }

std::vector<Folder> stages_after(const Folder& folder) {
  const fs::path path = real_path(folder.path() / ".");
  std::vector<Folder> later;
  for (bool is_later = false; const Stage& stage : read_stages(path.parent_path())) {
    if (is_later) {
      later.emplace_back(path.parent_path() / stage.folder);
    }
    is_later = is_later || path.filename() == stage.folder;
  }
  return later;
}

void note_replays_shown(const fs::path& event) {
  for (const Folder& folder : tournaments_in(event)) {
    try {
      if (folder.has_settings()) {
        write_file(folder.shown(), "Replays have been shown, so their seeds are known.\n",
                   /*overwrite=*/true);
      }
    } catch (const InputError&) {  // NOLINT(*-empty-catch): no agent can enter a read-only folder
    }
  }
}

bool was_finished(const Folder& folder) {
  try {
    return read_event_file(folder.standings(),
                           [](const Json& json) { return bool_field(json, "finished"); });
  } catch (const InputError&) {
    return false;
  }
}

void start_stages(const fs::path& event, std::vector<Stage> stages, const EntryRequest& request,
                  const StageFunction& play) {
  check_stages(stages, static_cast<int>(qualified_agents(request).size() + request.agents.size()));
  for (std::size_t i = 0; i < stages.size(); ++i) {
    stages[i].folder = folder_name(i, stages[i].name);
  }
  const Fd lock = stages_folder(event).claim();
  for (const Stage& old : read_stages(event)) {
    if (Folder(event / old.folder).has_begun() &&
        std::ranges::count(stages, old.folder, &Stage::folder) == 0) {
      throw InputError(
          fmt::format("the stage {} has begun, so it must keep its name and its place. For a new "
                      "event, give another --out folder",
                      excerpt(old.name)));
    }
  }
  if (!stages_folder(event).has_settings()) {
    write_stages(event, stages);
  }
  for (std::size_t i = 0; i < stages.size(); ++i) {
    EntryRequest first = request;
    first.plan = stages[0].plan;
    Entry entry = i == 0 ? enter(first, Folder(event / stages[0].folder))
                         : enter_later_stage(event, stages[i], stages[i - 1], request.game_change);
    write_stages(event, stages);
    if (!play(entry)) {
      return;
    }
  }
}

void resume_stages(const fs::path& event, const GameChange& change, const StageFunction& play) {
  const std::vector<Stage> stages = read_stages(event);
  const Fd lock = stages.empty() ? Fd() : stages_folder(event).claim();
  const std::vector<Folder> started = tournaments_in(event);
  if (!stages.empty() && !started[0].has_settings()) {
    throw InputError(
        "this event was stopped before its agents were copied. Give its `agon tournament` command "
        "again");
  }
  // Every stage takes the game before any plays, since an earlier stage may stop the run.
  for (const Folder& folder :
       change.folder || change.is_accepted ? started : std::vector<Folder>()) {
    reenter(folder, change);
  }
  for (std::size_t i = 0; i < std::max<std::size_t>(stages.size(), 1); ++i) {
    Entry entry =
        i == 0 ? reenter(started[0]) : enter_later_stage(event, stages[i], stages[i - 1], {});
    if (!play(entry)) {
      return;
    }
  }
}

}  // namespace agon::judge::tournament

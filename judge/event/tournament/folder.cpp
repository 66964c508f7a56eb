#include "judge/event/tournament/folder.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::tournament {
namespace {

constexpr int kRoundFormat = 1;

/// Unlike write_file(), it is safe when processes on several machines write at once.
bool write_if_absent(const fs::path& path, std::string_view text) {
  const fs::path part = fmt::format("{}.{}", path.string(), random_token().substr(0, 8));
  write_file(part, text, /*overwrite=*/false);
  return move_if_absent(part, path);
}

RecordedRound read_round(const Json& json, int number, const TournamentPlan& plan,
                         const EntrantNumbers& agents) {
  if (int_field(json, "version") != kRoundFormat || string_field(json, "tournament") != plan.id ||
      int_field(json, "round") != number) {
    throw InputError("it is from another round, tournament or version");
  }
  RecordedRound round{.basis = string_field(json, "basis")};
  for (const Json& names : array_field(json, "pairings")) {
    Lineup& lineup = round.pairings.emplace_back();
    for (const Json& name : names) {
      const auto found = name.is_string() ? agents.find(name.get<std::string>()) : agents.end();
      if (found == agents.end() || std::ranges::count(lineup, found->second) > 0) {
        throw InputError("a pairing has the wrong agents");
      }
      lineup.push_back(found->second);
    }
    if (lineup.size() > 1 && std::ssize(lineup) != plan.seats()) {
      throw InputError("a pairing has the wrong number of agents");
    }
  }
  if (round.pairings.empty() != plan.has_fixed_pairings()) {
    throw InputError("it has the pairings of another format");
  }
  return round;
}

}  // namespace

bool Folder::has_begun() const {
  return fs::exists(amendment(1)) || (fs::exists(matches()) && !fs::is_empty(matches()));
}

TournamentPlan Folder::read_plan(GameSearch search) const {
  if (const EventFolder found = open(path()); found.kind() != kind()) {
    found.refuse("a tournament");
  }
  search.event = path();
  TournamentPlan stored;
  read([&](const Json& json) { validate(stored = tournament::read_plan(json, search)); });
  return stored;
}

Rulings Folder::read_rulings(const TournamentPlan& plan) const {
  int last = 0;
  std::error_code none;
  for (const fs::path& file : fs::directory_iterator(path() / "amendments", none)) {
    if (file.extension() == ".json") {
      last = std::max(last, parse_number<int>(file.stem().string()).value_or(0));
    }
  }
  std::vector<Amendment> amendments;
  try {
    for (int number = 1; number <= last; ++number) {
      read_event_file(amendment(number), [&](const Json& json) {
        require_range("number", amendments.emplace_back(read_amendment(json, plan)).number, number,
                      number);
      });
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format(
        "{}. The standings depend on every amendment, so restore that file from a backup",
        error.what()));
  }
  return {plan, std::move(amendments)};
}

fs::path Folder::round(int number, const Rulings& rulings) const {
  const int edition = rulings.edition(number);
  return path() / fmt::format("rounds/{:04}{}.json", number,
                              edition > 0 ? fmt::format("-amendment-{}", edition) : "");
}

RecordedRounds Folder::read_rounds(const TournamentPlan& plan, const Rulings& rulings) const {
  const EntrantNumbers agents = plan.numbers();
  RecordedRounds rounds;
  std::error_code none;
  for (const fs::path& file : fs::directory_iterator(path() / "rounds", none)) {
    const int number = parse_number<int>(file.filename().string().substr(0, 4)).value_or(0);
    try {
      if (file.filename() == round(number, rulings).filename()) {
        read_event_file(file, [&](const Json& json) {
          rounds[number] = read_round(json, number, plan, agents);
        });
      }
    } catch (const InputError& error) {
      report::warning(
          fmt::format("{}. The pairings of that round are taken from its logs", error.what()));
    }
  }
  return rounds;
}

void Folder::write_plan(const TournamentPlan& plan) const {
  write(plan_json(plan), plan.is_public);
  create_folders(matches());
}

bool Folder::add_amendment(const Amendment& amendment, const TournamentPlan& plan) const {
  return write_if_absent(this->amendment(amendment.number), amendment_text(amendment, plan));
}

bool Folder::add_round(int number, const RecordedRound& round, const TournamentPlan& plan,
                       const Rulings& rulings) const {
  const auto names = [&](const Lineup& lineup) { return plan.names_of(lineup); };
  const fs::path file = this->round(number, rulings);
  if (fs::exists(fs::symlink_status(file)) && !read_rounds(plan, rulings).contains(number)) {
    move_to_free_name(file, path() / "damaged");
  }
  return write_if_absent(file, json_line({{"version", kRoundFormat},
                                          {"tournament", plan.id},
                                          {"round", number},
                                          {"basis", round.basis},
                                          {"pairings", json_list(round.pairings, names)}}));
}

}  // namespace agon::judge::tournament

#include "judge/event/tournament/folder.hpp"
#include "judge/log/exchange.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/run/kept_settings.hpp"
#include "judge/store/kept.hpp"

#include <agon/protocol/text_file.hpp>

namespace agon::judge::tournament {
namespace {

constexpr int kRoundFormat = 1;
constexpr std::size_t kMaxEventFileBytes = std::size_t{256} << 20U;

/// Unlike write_file(), it is safe when processes on several machines write at once.
bool write_if_absent(const fs::path& path, std::string_view text, int mode) {
  const fs::path part = fmt::format("{}.{}", path.string(), random_token().substr(0, 8));
  write_file(part, text, /*overwrite=*/false, mode);
  return move_if_absent(part, path);
}

RecordedRound read_round(const Json& json, int number, const Plan& plan,
                         const std::map<std::string, int>& agents) {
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

void read_event_file(const fs::path& path, const std::function<void(const Json&)>& read) {
  const std::string text = read_text_file(path, kMaxEventFileBytes);
  try {
    read(parse_json(text));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  }
}

Fd Folder::claim(const std::string& mark) const { return claim_folder(path_, mark); }

bool Folder::has_plan() const { return fs::exists(plan()); }

bool Folder::has_begun() const {
  return fs::exists(amendment(1)) || (fs::exists(matches()) && !fs::is_empty(matches()));
}

Plan Folder::read_plan(GameSearch search) const {
  if (!has_plan()) {
    throw InputError(fmt::format(
        "{} holds no tournament.json. Give the --out folder of a tournament", path_.string()));
  }
  search.event = path_;
  Plan stored;
  read_event_file(
      plan(), [&](const Json& json) { validate(stored = tournament::read_plan(json, search)); });
  return stored;
}

std::vector<Amendment> Folder::read_amendments(const Plan& plan) const {
  int last = 0;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_ / "amendments", none)) {
    const fs::path& file = entry.path();
    last = std::max(last, file.extension() == ".json"
                              ? parse_number<int>(file.stem().string()).value_or(0)
                              : 0);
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
  return amendments;
}

fs::path Folder::round(int number, const Rulings& rulings) const {
  const int edition = rulings.edition(number);
  return path_ / fmt::format("rounds/{:04}{}.json", number,
                             edition > 0 ? fmt::format("-amendment-{}", edition) : "");
}

RecordedRounds Folder::read_rounds(const Plan& plan, const Rulings& rulings) const {
  std::map<std::string, int> agents;
  for (const Entrant& entrant : plan.entrants) {
    agents.emplace(entrant.name, agents.size());
  }
  RecordedRounds rounds;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_ / "rounds", none)) {
    const fs::path& file = entry.path();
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

void Folder::write_plan(const Plan& plan) const {
  // Private: whoever knows the seed knows every game that is still to come.
  write_file(this->plan(), plan_text(plan), /*overwrite=*/true, plan.is_public ? 0666 : 0600);
  create_folders(matches());
}

bool Folder::add_amendment(const Amendment& amendment, const Plan& plan) const {
  return write_if_absent(this->amendment(amendment.number), amendment_text(amendment, plan), 0666);
}

bool Folder::add_round(int number, const RecordedRound& round, const Plan& plan,
                       const Rulings& rulings) const {
  const auto names = [&](const Lineup& lineup) { return plan.names_of(lineup); };
  const fs::path path = this->round(number, rulings);
  if (fs::exists(fs::symlink_status(path)) && !read_rounds(plan, rulings).contains(number)) {
    move_to_free_name(path, path_ / "damaged");
  }
  return write_if_absent(path,
                         json_line({{"version", kRoundFormat},
                                    {"tournament", plan.id},
                                    {"round", number},
                                    {"basis", round.basis},
                                    {"pairings", json_list(round.pairings, names)}}),
                         0666);
}

void Folder::clear_rounds() const { fs::remove_all(path_ / "rounds"); }

void Folder::set_aside(const std::string& file, const std::string& place) const {
  move_to_free_name(matches() / file, path_ / place);
}

}  // namespace agon::judge::tournament

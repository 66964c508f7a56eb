#include "judge/cli/commands.hpp"
#include "judge/event/tournament/publish.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/view/reports.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

using namespace tournament;

struct ClassArguments {
  std::string folder;
  std::optional<std::string> roster;
  std::string encoding;
  std::string out;
  int pages = 10;
  bool force = false;
  bool json = false;

  void add_to(Parser& command) {
    command.positional("DIR", folder, kTournamentHelp)
        .text("--roster", "FILE", roster,
              "A CSV file with the columns id, name, group and submission")
        .text("--encoding", "NAME", encoding, "Of a roster that is not Unicode, such as GBK")
        .json(json);
  }

  [[nodiscard]] std::vector<Student> students() const {
    return roster ? read_roster(*roster, encoding) : std::vector<Student>();
  }
};

int run_grades(const ClassArguments& arguments) {
  const std::vector<Student> students = arguments.students();
  if (arguments.out.empty() ||
      (arguments.roster && real_path(arguments.out) == real_path(*arguments.roster))) {
    throw InputError("give --out FILE.csv, a new file for the grades");
  }
  const std::vector<Record> stages = finished_tournaments(arguments.folder);
  const Grades grades = grades_of(stages, students);
  write_file(arguments.out, grades_csv(grades), arguments.force);
  std::vector<std::string> unclaimed;
  for (const Grade& grade : grades.entrants) {
    if (arguments.roster && grade.students.empty()) {
      unclaimed.push_back(grade.agent);
    }
  }
  std::vector<std::string> ids(grades.without_agent.size());
  std::ranges::transform(grades.without_agent, ids.begin(), &Student::id);
  if (arguments.json) {
    std::cout << json_line({{"file", arguments.out},
                            {"students_without_agent", ids},
                            {"agents_without_student", unclaimed}});
    return 0;
  }
  std::cout << fmt::format("Wrote {}\n", printable(arguments.out));
  std::cout << (ids.empty()
                    ? ""
                    : fmt::format("Students without a submission: {}\n", printable(join(ids))));
  std::cout << (unclaimed.empty() ? ""
                                  : fmt::format("Agents that belong to no student: {}\n",
                                                printable(join(unclaimed))));
  return 0;
}

int run_reports(const ClassArguments& arguments) {
  const std::vector<Student> students = arguments.students();
  const std::vector<Record> stages = finished_tournaments(arguments.folder);
  if (std::ranges::any_of(stages, [](const Record& stage) {
        return stage.plan().match.has_secret_maps() && !is_seed_public(stage);
      })) {
    throw InputError(
        fmt::format("the reports' replays would show the secret maps. Reveal those first: agon "
                    "publish {} --out DIR",
                    shell_quote(arguments.folder)));
  }
  const Grades grades = grades_of(stages, students);
  std::vector<std::string> folders;
  write_new_folder(arguments.out, [&](const fs::path& out) {
    fs::permissions(out, fs::perms::owner_all);
    folders = write_reports(grades, stages, out, arguments.pages);
  });
  note_replays_shown(arguments.folder);
  OrderedJson reports = OrderedJson::array();
  for (const Grade& grade : grades.entrants) {
    reports.push_back({{"agent", grade.agent},
                       {"students", json_list(grade.students, &Student::id)},
                       {"folder", (fs::path(arguments.out) / folders[reports.size()]).string()}});
  }
  std::cout << (arguments.json
                    ? json_line({{"reports", reports}})
                    : fmt::format(
                          "Wrote {} reports in {}. Give each entrant only its own folder.\n",
                          folders.size(), printable(arguments.out)));
  return 0;
}

}  // namespace

void add_grades(Parser& parser) {
  auto [command, arguments] = parser.command(
      "grades", "Write a finished tournament's results by student, for Excel", run_grades);
  arguments->add_to(command);
  command.text("--out", "FILE", arguments->out, "The CSV file to write")
      .flag("--force", arguments->force, "Overwrite it")
      .examples({"agon grades results --roster class.csv --out grades.csv"});
}

void add_reports(Parser& parser) {
  auto [command, arguments] = parser.command(
      "reports", "Write each entrant a private report, with its own output and replays",
      run_reports);
  arguments->add_to(command);
  command.text("--out", "DIR", arguments->out, "A new folder for the reports")
      .integer("--replays", arguments->pages, 0, kMaxGames,
               "Replay pages for each entrant and stage (default 10)")
      .examples({"agon reports results --roster class.csv --out reports"});
}

}  // namespace agon::judge::cli

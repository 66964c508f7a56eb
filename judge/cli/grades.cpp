#include "judge/cli/commands.hpp"
#include "judge/event/tournament/publish.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/view/reports.hpp"

namespace agon::judge::cli {
namespace {

using namespace tournament;

struct ClassFlags {
  Arguments& command;
  OptionalText& roster = command.text("--roster", "FILE",
                                      "A CSV file with the columns id, name, group and submission");
  std::string& encoding = command.text<std::string>("--encoding", "NAME",
                                                    "Of a roster that is not Unicode, such as GBK");

  [[nodiscard]] std::vector<Student> students() const {
    return roster ? read_roster(*roster, encoding) : std::vector<Student>();
  }
};

struct GradesArguments : Arguments {
  std::string& folder = positional("DIR", kTournamentHelp);
  ClassFlags flags{*this};
  bool& json = json_flag();
  std::string& out = text<std::string>("--out", "FILE", "The CSV file to write");
  bool& force = flag("--force", "Overwrite it");
};

struct ReportsArguments : Arguments {
  std::string& folder = positional("DIR", kTournamentHelp);
  ClassFlags flags{*this};
  bool& json = json_flag();
  std::string& out = text<std::string>("--out", "DIR", "A new folder for the reports");
  int& pages = integer("--replays", 0, kMaxGames,
                       "Replay pages for each entrant and stage (default {})", 10);
};

int run_grades(const GradesArguments& arguments) {
  const std::vector<Student> students = arguments.flags.students();
  if (arguments.out.empty() ||
      (arguments.flags.roster && real_path(arguments.out) == real_path(*arguments.flags.roster))) {
    throw InputError("give --out FILE.csv, a new file for the grades");
  }
  const std::vector<Record> stages = finished_tournaments(arguments.folder);
  const Grades grades = grades_of(stages, students);
  write_file(arguments.out, grades_csv(grades), arguments.force);
  std::vector<std::string> unclaimed;
  for (const Grade& grade : grades.entrants) {
    if (arguments.flags.roster && grade.students.empty()) {
      unclaimed.push_back(grade.agent);
    }
  }
  const auto ids = list_of(grades.without_agent, &Student::id);
  const auto line = [](const char* label, const std::vector<std::string>& names) {
    return names.empty() ? "" : fmt::format("{}: {}\n", label, printable(join(names)));
  };
  print_outcome(arguments.json,
                {{"file", arguments.out},
                 {"students_without_agent", ids},
                 {"agents_without_student", unclaimed}},
                "Wrote {}\n{}{}", printable(arguments.out),
                line("Students without a submission", ids),
                line("Agents that belong to no student", unclaimed));
  return 0;
}

int run_reports(const ReportsArguments& arguments) {
  const std::vector<Student> students = arguments.flags.students();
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
  print_outcome(arguments.json, {{"reports", reports}},
                "Wrote {} reports in {}. Give each entrant only its own folder.\n", folders.size(),
                printable(arguments.out));
  return 0;
}

}  // namespace

const Subcommand kGradesCommand("grades",
                                "Write a finished tournament's results by student, for Excel",
                                run_grades,
                                {"agon grades results --roster class.csv --out grades.csv"});

const Subcommand kReportsCommand(
    "reports", "Write each entrant a private report, with its own output and replays", run_reports,
    {"agon reports results --roster class.csv --out reports"});

}  // namespace agon::judge::cli

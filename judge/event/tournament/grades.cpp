#include "judge/event/tournament/grades.hpp"
#include "judge/event/tournament/standings_export.hpp"
#include "judge/platform/archive.hpp"
#include "judge/platform/csv.hpp"
#include "judge/platform/report.hpp"

namespace agon::judge::tournament {
namespace {

/// Lower case, and a number without its leading zeros, which a spreadsheet may have dropped.
std::string id_key(std::string_view word) {
  const bool is_number = word.find_first_not_of("0123456789") == std::string_view::npos;
  return lower_case(is_number ? word.substr(std::min(word.find_first_not_of('0'), word.size()))
                              : word);
}

/// A submission's file or folder name, without the ending of an archive or a source file.
std::string submission_stem(std::string_view typed) {
  std::string text(typed);
  std::ranges::replace(text, '\\', '/');
  const fs::path path =
      fs::path(text).has_filename() ? fs::path(text) : fs::path(text).parent_path();
  return archive_stem(path).value_or(path.stem());
}

/// Finds entrants by the words of a roster.
class EntrantFinder {
 public:
  explicit EntrantFinder(const std::vector<Entrant>& entrants) {
    for (const Entrant& entrant : entrants) {
      // An id is looked for only in what the organiser typed, since a student chooses agent.toml.
      const bool is_named = entrant.spec.starts_with(entrant.name + '=');
      const std::string file =
          submission_stem(entrant.spec.substr(is_named ? entrant.name.size() + 1 : 0));
      exact_[entrant.name].insert(entrant.name);
      by_name_[id_key(entrant.name)].insert(entrant.name);
      by_name_[id_key(file)].insert(entrant.name);
      std::string words = is_named ? entrant.name : file;
      by_word_[id_key(words)].insert(entrant.name);
      std::ranges::replace_if(
          words, [](unsigned char letter) { return std::isalnum(letter) == 0; }, ' ');
      for (const std::string_view word : split(words, ' ')) {
        by_word_[id_key(word)].insert(entrant.name);
      }
    }
    by_word_.erase("");
  }

  [[nodiscard]] std::set<std::string> find(const Student& student) const {
    const auto look_up = [](const Index& index, const std::string& key) {
      return index.contains(key) ? index.at(key) : std::set<std::string>();
    };
    if (student.submission.empty()) {
      return look_up(by_word_, id_key(student.id));
    }
    if (exact_.contains(student.submission)) {
      return exact_.at(student.submission);
    }
    return look_up(by_name_, id_key(by_name_.contains(id_key(student.submission))
                                        ? student.submission
                                        : submission_stem(student.submission)));
  }

 private:
  using Index = std::map<std::string, std::set<std::string>>;
  Index exact_;
  Index by_name_;
  Index by_word_;
};

std::vector<Grade> ranked_entrants(const std::vector<Record>& stages) {
  std::vector<Grade> grades;
  std::vector<Grade> disqualified;
  std::set<std::string> seen;
  for (std::size_t stage = stages.size(); stage-- > 0;) {
    const Tournament& tournament = stages[stage].tournament();
    for (const Standing& row : standings_of(tournament).rows) {
      if (const std::string& name = tournament.plan.entrants[row.agent].name;
          seen.insert(name).second) {
        const bool is_tied =
            !grades.empty() && grades.back().stage == stage && grades.back().row.rank == row.rank;
        const int rank = is_tied ? grades.back().rank : static_cast<int>(grades.size()) + 1;
        grades.push_back({name, {}, rank, stage, row, marks_of(tournament, row)});
        grades.back().row.rating.elo = tournament.plan.is_solo() ? stats::kUnknown : row.rating.elo;
      }
    }
    for (const Entrant& entrant : tournament.plan.entrants) {
      if (seen.insert(entrant.name).second) {
        disqualified.push_back({.agent = entrant.name, .stage = stage, .marks = {"disqualified"}});
      }
    }
  }
  std::ranges::move(disqualified, std::back_inserter(grades));
  return grades;
}

std::string grade_line(const Student& student, const Grade& grade, bool has_stages) {
  const Standing& row = grade.row;
  std::string line = join({csv_label(student.id), csv_label(student.name), csv_label(student.group),
                           csv_label(grade.agent)},
                          ",");
  std::vector<double> figures{1.0 * grade.rank,   1.0 * row.games,  1.0 * row.wins,
                              1.0 * row.draws,    1.0 * row.losses, row.points,
                              1.0 * row.forfeits, row.mean_score(), row.rating.elo};
  if (has_stages) {
    figures.insert(figures.begin() + 1, static_cast<double>(grade.stage + 1));
  }
  for (const double figure : figures) {
    line += ',' + (grade.rank > 0 && std::isfinite(figure)
                       ? number_text(std::round(figure * 1000) / 1000)
                       : "");
  }
  return fmt::format("{},{}\r\n", line, join(grade.marks, " "));
}

}  // namespace

Grades grades_of(const std::vector<Record>& stages, const std::vector<Student>& roster) {
  Grades grades{ranked_entrants(stages)};
  const EntrantFinder finder(stages.at(0).plan().entrants);
  for (const Student& student : roster) {
    const std::set<std::string> names = finder.find(student);
    if (names.size() > 1) {
      throw InputError(fmt::format(
          "the student {} fits several agents: {}. Name one in the roster's column `submission`",
          excerpt(student.id), join({names.begin(), names.end()})));
    }
    if (names.empty() && !student.submission.empty()) {
      report::warning(fmt::format("the submission {} of the student {} is not in this tournament",
                                  excerpt(student.submission), excerpt(student.id)));
    }
    (names.empty() ? grades.without_agent
                   : std::ranges::find(grades.entrants, *names.begin(), &Grade::agent)->students)
        .push_back(student);
  }
  return grades;
}

std::string grades_csv(const Grades& grades) {
  const bool has_stages = std::ranges::any_of(grades.entrants, &Grade::stage);
  std::string text = fmt::format(
      "id,name,group,agent,rank,{}games,wins,draws,losses,points,forfeits,mean_score,elo,marks\r\n",
      has_stages ? "stage," : "");
  for (const Grade& grade : grades.entrants) {
    for (const Student& student :
         grade.students.empty() ? std::vector<Student>(1) : grade.students) {
      text += grade_line(student, grade, has_stages);
    }
  }
  for (const Student& student : grades.without_agent) {
    text += grade_line(student, {.marks = {"no-submission"}}, has_stages);
  }
  return marked_for_excel(std::move(text));
}

}  // namespace agon::judge::tournament

// An event's results by student.
#pragma once

#include "judge/event/roster.hpp"
#include "judge/event/tournament/record.hpp"
#include "judge/event/tournament/standings.hpp"

namespace agon::judge::tournament {

/// How an entrant did in a whole event.
struct Grade {
  std::string agent;
  std::vector<Student> students;  ///< Those of the roster who handed it in.
  /// Over all stages: those who reached a later stage come first. 0 if it is disqualified.
  int rank = 0;
  std::size_t stage = 0;  ///< The last that it played in, from 0.
  Standing row;           ///< In that stage.
  std::vector<std::string> marks;
};

struct Grades {
  std::vector<Grade> entrants;  ///< Best first.
  std::vector<Student> without_agent;
};

/// `stages` are the event's tournaments in order. A student belongs to the agent that the roster's
/// column `submission` names, or else to the one whose file name holds the student's id. It warns
/// of a submission that it cannot find. Throws InputError if several agents fit a student.
Grades grades_of(const std::vector<Record>& stages, const std::vector<Student>& roster);

/// A row for each student, and for each agent that belongs to none.
std::string grades_csv(const Grades& grades);

}  // namespace agon::judge::tournament

// What organisers do to a running contest. Each ruling is recorded, with the one that undoes it.
#pragma once

#include "judge/contest/contest.hpp"

namespace agon::judge::contest {

struct Ruled {
  std::string text;  ///< What was done, as a sentence.
  std::string why;
  std::string undo;  ///< The name of the ruling that undoes it; empty if there is none.
  Json undo_body;
  OrderedJson answer = OrderedJson::object();
};

void record_ruling(Database& database, const std::string& who, const Ruled& ruled);
/// Trims it. Throws InputError if it is empty or too long.
std::string checked_reason(std::string_view typed);

struct Ruling {
  const char* name;  ///< Also the end of its route.
  /// Those of its body beside "why", with spaces between; null if it checks them.
  const char* keys;
  Ruled (*apply)(const Ladder& ladder, Database& database, const Json& body);
};

const std::vector<Ruling>& rulings();

/// Makes and records a ruling, or throws InputError and changes nothing. Returns the route's
/// answer.
OrderedJson make_ruling(const Ladder& ladder, Database& database, const std::string& who,
                        std::string_view name, const Json& body);
/// Makes the opposite of the ruling with that number.
OrderedJson undo_ruling(const Ladder& ladder, Database& database, const std::string& who,
                        std::int64_t id, const std::string& why);

}  // namespace agon::judge::contest

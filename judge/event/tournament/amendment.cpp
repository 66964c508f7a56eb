#include "judge/event/tournament/amendment.hpp"

#include <numeric>

namespace agon::judge::tournament {
namespace {

using Kind = Amendment::Kind;

constexpr int kAmendmentFormat = 1;
const std::vector<std::string> kAmendmentKinds{"withdraw", "disqualify", "reinstate",   "replace",
                                               "void",     "rejudge",    "change-game", "upgrade"};

Kind kind_among(std::string_view name, Kind last) {
  const std::vector names(kAmendmentKinds.begin(),
                          kAmendmentKinds.begin() + static_cast<int>(last) + 1);
  const auto found = std::ranges::find(names, lower_case(name));
  if (found == names.end()) {
    throw InputError(unknown_choice_message("amendment", name, names));
  }
  return static_cast<Kind>(found - names.begin());
}

}  // namespace

std::string to_string(Kind kind) { return kAmendmentKinds.at(static_cast<std::size_t>(kind)); }

Kind parse_amendment_kind(std::string_view name) { return kind_among(name, Kind::rejudge); }

std::string Amendment::text() const {
  const std::string title = match ? fmt::format("{} ({})", match->id(), join(seats)) : "";
  switch (kind) {
    case Kind::withdraw: return agent + " withdrew. Its games stand, and it plays no more.";
    case Kind::disqualify: return agent + " is disqualified. Its games are struck out.";
    case Kind::reinstate: return agent + " is reinstated. Its games count, and it plays on.";
    case Kind::replace:
      return agent + (old_games_count
                          ? " is replaced by a new version. Its earlier games stand."
                          : " is replaced by a new version, which plays its games again.");
    case Kind::void_match: return fmt::format("Match {} is void. It counts for nobody.", title);
    case Kind::change_game: return "The game's files were changed. Earlier matches stand.";
    case Kind::upgrade:
      return fmt::format("The reference agent {} plays on in the version that is installed now.",
                         agent);
    case Kind::rejudge: break;
  }
  return match
             ? fmt::format("Match {} is played again.", title)
             : fmt::format("All matches{} are played again.", agent.empty() ? "" : " of " + agent);
}

std::string amendment_text(const Amendment& amendment, const TournamentPlan& plan) {
  return json_line(
      {{"version", kAmendmentFormat},
       {"tournament", plan.id},
       {"number", amendment.number},
       {"time", amendment.time},
       {"kind", to_string(amendment.kind)},
       {"why", amendment.why},
       {"agent", amendment.agent},
       {"match", amendment.match ? amendment.match->id() : ""},
       {"seats", amendment.seats},
       {"entrant", amendment.version ? entrant_json(*amendment.version) : OrderedJson()},
       {"keeps_games", amendment.old_games_count},
       {"reopens", amendment.reopens}});
}

Amendment read_amendment(const Json& json, const TournamentPlan& plan) {
  if (int_field(json, "version") != kAmendmentFormat) {
    throw InputError("it has a version that this Agon cannot read; use a newer Agon");
  }
  if (string_field(json, "tournament") != plan.id) {
    throw InputError("it is from another tournament");
  }
  Amendment amendment{.kind = kind_among(string_field(json, "kind"), Kind::upgrade),
                      .number = int_field(json, "number"),
                      .time = string_field(json, "time"),
                      .why = string_field(json, "why"),
                      .agent = string_field(json, "agent"),
                      .match = Slot::from_id(string_field(json, "match")),
                      .seats = strings_field(json, "seats"),
                      .old_games_count = bool_field(json, "keeps_games"),
                      .reopens = int_field(json, "reopens")};
  if (amendment.kind == Kind::replace || amendment.kind == Kind::upgrade) {
    amendment.version = read_entrant(field(json, "entrant"));
  }
  if (!amendment.match &&
      (amendment.kind == Kind::void_match || !string_field(json, "match").empty())) {
    throw InputError("it names no match");
  }
  return amendment;
}

Rulings::Rulings(const TournamentPlan& plan, std::vector<Amendment> amendments)
    : amendments_(std::move(amendments)), entrants_(plan.entrants), status_(plan.entrants.size()) {
  for (const Amendment& amendment : amendments_) {
    apply(amendment, plan);
  }
}

void Rulings::apply(const Amendment& amendment, const TournamentPlan& plan) {
  if (amendment.match && amendment.kind == Kind::void_match) {
    voids_[*amendment.match] =
        list_of(amendment.seats, [&](const std::string& name) { return plan.number_of(name); });
  } else if (amendment.match) {
    voids_.erase(*amendment.match);
    rejudged_matches_[*amendment.match] = amendment.number;
  } else if (amendment.kind == Kind::rejudge && amendment.agent.empty()) {
    all_rejudged_by_ = amendment.number;
  } else if (amendment.kind != Kind::change_game) {
    const int agent = plan.number_of(amendment.agent);
    Status& status = status_[agent];
    if (amendment.kind == Kind::reinstate) {
      status.is_absent = status.is_disqualified = false;
    }
    status.is_disqualified |= amendment.kind == Kind::disqualify;
    status.is_absent |= status.is_disqualified || amendment.kind == Kind::withdraw;
    status.is_replaced |= amendment.kind == Kind::replace;
    entrants_[agent] = amendment.version.value_or(entrants_[agent]);
    if (amendment.kind == Kind::rejudge || (amendment.version && !amendment.old_games_count)) {
      status.rejudged_by = amendment.number;
    }
  }
}

std::vector<int> Rulings::present() const {
  std::vector<int> agents(status_.size());
  std::iota(agents.begin(), agents.end(), 0);
  std::erase_if(agents, [this](int agent) { return is_absent(agent); });
  return agents;
}

bool Rulings::any_absent(const std::vector<int>& agents) const {
  return std::ranges::any_of(agents, [this](int agent) { return is_absent(agent); });
}

bool Rulings::has_added_version(const std::string& name, const std::string& hash) const {
  return std::ranges::any_of(amendments_, [&](const Amendment& each) {
    return each.agent == name && each.version && each.version->hash == hash;
  });
}

bool Rulings::is_void(const Slot& slot, const std::vector<int>& seats) const {
  const auto found = voids_.find(slot);
  return found != voids_.end() && found->second == seats;
}

bool Rulings::is_struck_out(const Slot& slot, const std::vector<int>& seats) const {
  return is_void(slot, seats) ||
         std::ranges::any_of(seats, [this](int agent) { return is_disqualified(agent); });
}

bool Rulings::is_outdated(const Slot& slot, const Played& played) const {
  const auto own = rejudged_matches_.find(slot);
  int last = std::max(all_rejudged_by_, own == rejudged_matches_.end() ? 0 : own->second);
  for (const Played::Seat& seat : played.seats) {
    last = std::max(last, status_.at(seat.agent).rejudged_by);
  }
  return played.amendments < last;
}

int Rulings::edition(int round) const {
  int edition = 0;
  for (const Amendment& amendment : amendments_) {
    edition = amendment.reopens > 0 && amendment.reopens < round ? amendment.number : edition;
  }
  return edition;
}

}  // namespace agon::judge::tournament

#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/tournament/amend.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/platform/process.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

using namespace tournament;

struct AmendArguments : Arguments {
  std::string& folder = positional("DIR", kTournamentHelp);
  std::string& kind = positional(
      "ACTION",
      "withdraw NAME, disqualify NAME, reinstate NAME, replace NAME AGENT, void MATCH or rejudge");
  std::vector<std::string>& words =
      positionals("WHAT", "What the action takes", /*required=*/false);
  std::string& why = text<std::string>("--why", "TEXT",
                                       "The reason, which is shown with the standings (required)");
  OptionalText& agent = text("--agent", "NAME", "rejudge: the matches of this agent");
  OptionalText& match = text("--match", "MATCH", "rejudge: this match");
  bool& all = flag("--all", "rejudge: all matches");
  bool& from_now = flag("--from-now", "replace: let the games of the earlier version stand");
  bool& allow_tcp = flag("--allow-tcp", "replace: accept a tcp agent");
  bool& known_seeds =
      flag("--accept-known-seeds", "replace: go on although replays of its seeds have been shown");
  bool& json = json_flag();
  TrustFlags trust{*this};
};

AmendRequest amend_request_of(const AmendArguments& arguments) {
  using Kind = Amendment::Kind;
  AmendRequest request{.kind = parse_amendment_kind(arguments.kind),
                       .why = arguments.why,
                       .agent = arguments.agent,
                       .match = arguments.match,
                       .old_games_count = arguments.from_now,
                       .allow_tcp = arguments.allow_tcp,
                       .accepts_known_seeds = arguments.known_seeds};
  const std::vector<std::string>& words = arguments.words;
  const int choices =
      int{request.agent.has_value()} + int{request.match.has_value()} + int{arguments.all};
  const auto [usage, count] =
      std::array{std::pair{"withdraw NAME", 1},
                 std::pair{"disqualify NAME", 1},
                 std::pair{"reinstate NAME", 1},
                 std::pair{"replace NAME AGENT [--from-now]", 2},
                 std::pair{"void MATCH", 1},
                 std::pair{"rejudge (--agent NAME | --match MATCH | --all)", 0}}
          .at(static_cast<std::size_t>(request.kind));
  if (std::ssize(words) != count || choices != int{request.kind == Kind::rejudge} ||
      (request.old_games_count && request.kind != Kind::replace)) {
    throw InputError(fmt::format("the form is: agon amend DIR {} --why TEXT", usage));
  }
  if (request.kind != Kind::rejudge) {
    (request.kind == Kind::void_match ? request.match : request.agent) = words[0];
  }
  if (request.kind == Kind::replace) {
    request.replacement = words[1];
  }
  return request;
}

int run_amend(const AmendArguments& arguments) {
  const AmendRequest request = amend_request_of(arguments);
  Record record(find_tournament(arguments.folder));
  const Amendment amendment = amend(record, request);
  const Tournament& tournament = record.tournament();
  const long left = tournament.total_matches - std::ssize(tournament.results);
  const std::string folder = record.folder().path().string();
  print_outcome(arguments.json,
                {{"number", amendment.number},
                 {"time", amendment.time},
                 {"text", amendment.text()},
                 {"folder", folder},
                 {"finished", tournament.is_finished()},
                 {"to_play", left}},
                "Amendment {} of {}: {}\n", amendment.number, printable(folder),
                printable(amendment.text()));
  if (!arguments.json && !tournament.is_finished()) {
    std::cout << fmt::format(
        "Matches still to play: {}. A run that is under way takes this up by itself. Otherwise: "
        "agon resume {}\n",
        left, printable(shell_quote(arguments.folder)));
  }
  return 0;
}

}  // namespace

const Subcommand kAmendCommand(
    "amend", "Withdraw, disqualify or replace an agent, or void or rejudge matches", run_amend,
    {"agon amend results withdraw ann --why 'left the course'",
     "agon amend results replace bob bob-v2.zip --why 'sent the wrong file'",
     "agon amend results void r02-p0003-g0001 --why 'the referee crashed'",
     "agon amend results rejudge --all --why 'the scoring was wrong'"});

}  // namespace agon::judge::cli

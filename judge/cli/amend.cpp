#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/event/tournament/amend.hpp"
#include "judge/event/tournament/stages.hpp"
#include "judge/platform/process.hpp"

#include <iostream>

namespace agon::judge::cli {
namespace {

using namespace tournament;

struct AmendArguments {
  std::string folder;
  std::string kind;
  std::vector<std::string> words;
  AmendRequest request;
  bool all = false;
  bool json = false;
};

AmendRequest amend_request_of(const AmendArguments& arguments) {
  using Kind = Amendment::Kind;
  AmendRequest request = arguments.request;
  request.kind = parse_amendment_kind(arguments.kind);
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
  if (arguments.json) {
    std::cout << json_line({{"number", amendment.number},
                            {"time", amendment.time},
                            {"text", amendment.text()},
                            {"folder", record.folder().path().string()},
                            {"finished", tournament.is_finished()},
                            {"to_play", left}});
    return 0;
  }
  std::cout << fmt::format("Amendment {} of {}: {}\n", amendment.number,
                           printable(record.folder().path().string()), printable(amendment.text()));
  if (!tournament.is_finished()) {
    std::cout << fmt::format(
        "Matches still to play: {}. A run that is under way takes this up by itself. Otherwise: "
        "agon resume {}\n",
        left, printable(shell_quote(arguments.folder)));
  }
  return 0;
}

}  // namespace

void add_amend(Parser& parser) {
  auto [command, arguments] = parser.command(
      "amend", "Withdraw, disqualify or replace an agent, or void or rejudge matches", run_amend);
  command.positional("DIR", arguments->folder, kTournamentHelp)
      .positional("ACTION", arguments->kind,
                  "withdraw NAME, disqualify NAME, reinstate NAME, replace NAME AGENT, void MATCH "
                  "or rejudge")
      .positionals("WHAT", arguments->words, "What the action takes", /*required=*/false)
      .text("--why", "TEXT", arguments->request.why,
            "The reason, which is shown with the standings (required)")
      .text("--agent", "NAME", arguments->request.agent, "rejudge: the matches of this agent")
      .text("--match", "MATCH", arguments->request.match, "rejudge: this match")
      .flag("--all", arguments->all, "rejudge: all matches")
      .flag("--from-now", arguments->request.old_games_count,
            "replace: let the games of the earlier version stand")
      .flag("--allow-tcp", arguments->request.allow_tcp, "replace: accept a tcp agent")
      .flag("--accept-known-seeds", arguments->request.accepts_known_seeds,
            "replace: go on although replays of its seeds have been shown")
      .json(arguments->json)
      .examples({"agon amend results withdraw ann --why 'left the course'",
                 "agon amend results replace bob bob-v2.zip --why 'sent the wrong file'",
                 "agon amend results void r02-p0003-g0001 --why 'the referee crashed'",
                 "agon amend results rejudge --all --why 'the scoring was wrong'"});
  add_trust_flags(command);
}

}  // namespace agon::judge::cli

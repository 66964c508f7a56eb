#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/game/replay.hpp"
#include "judge/platform/report.hpp"
#include "judge/view/terminal/replay_view.hpp"
#include "judge/view/terminal/result_text.hpp"
#include "judge/view/web/timeline.hpp"

#include <climits>
#include <iostream>

namespace agon::judge::cli {
namespace {

struct ReplayArguments : Arguments {
  std::string& log = positional("LOG", kLogHelp);
  std::optional<int>& turn = integer("--turn", 0, INT_MAX, "The position before this move");
  std::optional<int>& round = integer(
      "--round", 0, INT_MAX, "Instead of --turn: the round, in which several seats may move");
  std::optional<int>& seat = integer("--seat", 0, INT_MAX, "The seat in that round");
  OptionalText& format = text("--export", "FORMAT",
                              "Print it as `observations`, a tetris `record` or a `saiblo` replay");
  OptionalText& html = text("--html", "FILE", "Write one page that plays it in a browser, offline");
  bool& review = flag("--review", "In the page, show the best immediate move beside each one");
  bool& no_output = flag("--no-output",
                         "Leave the agents' output and notes, and hidden options, out of the page");
  bool& force = flag("--force", "Overwrite the page");
  bool& verify = flag("--verify", "Play the actions again; exit 1 if anything differs");
  bool& json = flag("--json", "Print the result record; with --turn, the observation");
  OptionalText& game_folder = game_flag(*this);
  GamePtr game = nullptr;  ///< Found once the arguments are read.
};

int verify(const ReplayArguments& arguments) {
  try {
    const ResultRecord result = Replay(arguments.log, arguments.game).verify();
    if (!arguments.turn && !arguments.html) {
      std::cout << (arguments.json ? to_line(result)
                                   : fmt::format("Verified: {}", result_text(result)));
    }
    return 0;
  } catch (const LogMismatch& mismatch) {
    report::error(mismatch.what());
    if (arguments.json) {
      std::cout << json_line({{"verified", false}, {"error", mismatch.what()}});
    }
    return kExitCheckFailed;
  }
}

void print_result_record(Playback& replay) {
  replay.seek(INT_MAX);
  warn_if_cut_off(replay);
  if (replay.logged_result()) {
    std::cout << to_line(*replay.logged_result());
    return;
  }
  Json so_far = parse_json(to_line(replay.computed_result()));
  so_far["cut_off"] = true;
  std::cout << dump(so_far) << '\n';
}

void print_export(const ReplayArguments& arguments) {
  if (arguments.turn || arguments.verify) {
    throw InputError("--export prints the whole match; give it without --turn and --verify");
  }
  const std::string format = lower_case(*arguments.format);
  const ExportedRecord record =
      format == "observations"
          ? ExportedRecord{Replay(arguments.log, arguments.game).observations()}
          : arguments.game->export_record(format, arguments.log);
  if (!record.import_flags.empty()) {
    report::warning("a record holds no options and no seed; import it with" + record.import_flags);
  }
  std::cout << (arguments.json ? json_line({{"format", *arguments.format}, {"text", record.text}})
                               : record.text);
}

void write_page(const ReplayArguments& arguments) {
  if (arguments.turn || arguments.format) {
    throw InputError(
        "--html writes the whole match; to start at a turn, add #turn=N to its address");
  }
  if (real_path(*arguments.html) == real_path(arguments.log)) {
    throw InputError("the page would overwrite the log; give --html another name");
  }
  if (arguments.review) {
    web::require_review(*arguments.game);
  }
  write_file(*arguments.html,
             web::replay_page(*arguments.game, arguments.log,
                              {.audience = arguments.no_output ? Audience() : Audience::organiser(),
                               .review = arguments.review}),
             arguments.force);
  print_outcome(arguments.json, {{"page", *arguments.html}}, "Open in a browser: {}\n",
                printable(real_path(*arguments.html).string()));
}

void show_turn(const ReplayArguments& arguments, int turn) {
  Replay replay(arguments.log, arguments.game);
  replay.seek(turn);
  const std::vector<Play>& round = replay.next_round();
  if (round.empty()) {
    warn_if_cut_off(replay);
    require_range("--turn", turn, 0, replay.turn());
  }
  if (arguments.json) {
    std::cout << dump(replay.referee().observe(
                     round.empty() ? 0 : seat_of(round.at(turn - replay.turn()))))
              << '\n';
  } else if (report::is_interactive()) {
    browse_replay(arguments.log, arguments.game, turn);
  } else {
    std::cout << turn_text(replay, arguments.log);
  }
}

void show_match(const ReplayArguments& arguments) {
  const auto playback = arguments.game->open_log(arguments.log);
  if (arguments.json) {
    print_result_record(*playback);
  } else if (report::is_interactive() && playback->shows_positions()) {
    browse_replay(arguments.log, arguments.game, 0);
  } else {
    print_transcript(*playback);
  }
}

int run_replay(ReplayArguments& arguments) {
  if (!arguments.html && (arguments.review || arguments.no_output)) {
    throw InputError("--review and --no-output are for a page; add --html FILE");
  }
  arguments.game = game_of_log(arguments.log, {arguments.game_folder});
  const MatchMoment moment{arguments.turn, arguments.round, arguments.seat};
  arguments.turn = moment.turn_in(*arguments.game, arguments.log, /*needs_seat=*/false);
  if (arguments.format && !arguments.html) {
    print_export(arguments);
  } else if (arguments.verify && verify(arguments) != 0) {
    return kExitCheckFailed;
  } else if (arguments.html) {
    write_page(arguments);
  } else if (arguments.turn) {
    show_turn(arguments, *arguments.turn);
  } else if (!arguments.verify) {
    show_match(arguments);
  }
  if ((arguments.format || arguments.html) && !LogReader(arguments.log).find_result()) {
    report::warning("the log is cut off: it has no result");
  }
  return 0;
}

}  // namespace

const Subcommand kReplayCommand("replay", "Step through a match log, or verify it", run_replay,
                                {"agon replay match.jsonl", "agon replay match.jsonl --verify",
                                 "agon replay match.jsonl --html match.html --review",
                                 "agon replay match.jsonl --turn 37 --json"});

}  // namespace agon::judge::cli

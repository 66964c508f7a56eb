#include "judge/cli/commands.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/cli/relayed_replay.hpp"
#include "judge/cli/replay_view.hpp"
#include "judge/cli/result_text.hpp"
#include "judge/cli/table.hpp"
#include "judge/host/report.hpp"
#include "judge/match/replay.hpp"
#include "judge/web/page.hpp"
#include "judge/web/story.hpp"

#include <agon/protocol/text.hpp>

#include <climits>
#include <iostream>

namespace agon::cli {
namespace {

struct ReplayArguments {
  std::string log;
  std::optional<int> turn;
  std::optional<std::string> format;
  std::optional<std::string> html;
  std::optional<std::string> game_folder;
  GamePtr game;  ///< Found once the arguments are read.
  bool review = false;
  bool no_output = false;
  bool force = false;
  bool verify = false;
  bool json = false;
};

void warn_if_cut_off(Replay& replay) {
  if (!replay.logged_result()) {
    report::warning(cat("the log is cut off after ", replay.turn(), " moves: it has no result"));
  }
}

int verify(const ReplayArguments& arguments) {
  try {
    const ResultRecord result = Replay(arguments.log, arguments.game).verify();
    if (!arguments.turn && !arguments.html) {
      std::cout << (arguments.json ? to_line(result) : cat("Verified: ", result_text(result)));
    }
    return 0;
  } catch (const LogMismatch& mismatch) {
    report::error(mismatch.what());
    if (arguments.json) {
      std::cout << JsonWriter().flag("verified", false).text("error", mismatch.what()).line();
    }
    return kExitCheckFailed;
  }
}

void seek_exactly(Replay& replay, int turn) {
  replay.seek(turn);
  if (replay.next_round().empty()) {
    warn_if_cut_off(replay);
    require_range("--turn", turn, 0, replay.turn());
  }
}

void print_observation(Replay& replay, int turn) {
  const std::vector<Play>& round = replay.next_round();
  const int seat = round.empty() ? 0 : seat_of(round.at(turn - replay.turn()));
  std::cout << dump(replay.referee().observe(seat)) << '\n';
}

void print_result_record(Replay& replay) {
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

/// The whole match as text, for a pipe or a file.
void print_transcript(Replay& replay) {
  replay.on_output = [&](const OutputRecord& output) {
    std::cout << indented(output.text,
                          cat("    ", printable(replay.header().agents.at(output.seat).name),
                              " on turn ", output.turn, "| "));
  };
  for (; !replay.next_round().empty() && std::cout; replay.advance()) {
    for (const Play& play : replay.next_round()) {
      std::cout << "turn " << turn_of(play) << ", "
                << play_line(play, replay.header(), replay.referee()) << '\n';
      if (const auto* move = std::get_if<MoveRecord>(&play);
          move != nullptr && !move->note.empty()) {
        std::cout << indented(move->note, "    note| ");
      }
    }
  }
  if (std::cout) {
    std::cout << '\n'
              << position_text(replay, report::wants_color(STDOUT_FILENO)) << '\n'
              << ending_text(replay);
    warn_if_cut_off(replay);
  }
}

/// The flags that `agon import` needs in order to play the same game. Empty if it needs none.
std::string import_flags(const Replay& replay, bool needs_seed) {
  const Assignments usual = to_assignments(replay.type().resolve_options({}));
  std::string flags;
  for (const auto& [name, value] : to_assignments(replay.header().options)) {
    flags += usual.at(name) == value ? "" : cat(" -o ", name, '=', value);
  }
  return flags.empty() && !needs_seed ? "" : cat(flags, " --seed ", replay.header().seed);
}

void print_exported(const ReplayArguments& arguments, const std::string& text) {
  std::cout << (arguments.json
                    ? JsonWriter().text("format", *arguments.format).text("text", text).line()
                    : text);
}

/// A line for each move, with what its seat could see before the round and after it.
std::string observations_text(Replay& replay) {
  std::string text;
  while (!replay.next_round().empty()) {
    std::vector<std::pair<int, JsonWriter>> moves;
    for (const Play& play : replay.next_round()) {
      if (const auto* move = std::get_if<MoveRecord>(&play)) {
        JsonWriter line;
        line.number("turn", move->turn).number("seat", move->seat);
        moves.emplace_back(move->seat, line.value("before", replay.referee().observe(move->seat)));
      }
    }
    replay.advance();
    for (auto& [seat, line] : moves) {
      text += line.value("after", replay.referee().observe(seat)).line();
    }
  }
  warn_if_cut_off(replay);
  return text;
}

void print_export(const ReplayArguments& arguments) {
  if (arguments.turn || arguments.verify) {
    throw InputError("--export prints the whole match; give it without --turn and --verify");
  }
  if (arguments.game->is_relayed()) {
    if (lower_case(*arguments.format) != "saiblo") {
      throw InputError(unknown_choice("format", *arguments.format, {"saiblo"}));
    }
    print_exported(arguments, kept_replay(arguments.log));
    return;
  }
  Replay replay(arguments.log, arguments.game);
  if (lower_case(*arguments.format) == "observations") {
    print_exported(arguments, observations_text(replay));
    return;
  }
  PlayedMatch match{.header = replay.header()};
  replay.seek(INT_MAX, [&](const MoveRecord& move, const Effect& /*effect*/) {
    match.actions.push_back(move.action);
  });
  match.result = replay.logged_result();
  const std::string text = replay.type().export_record(*arguments.format, match);
  warn_if_cut_off(replay);
  if (const std::string flags = import_flags(replay, lower_case(*arguments.format) == "saiblo");
      !flags.empty()) {
    report::warning("a record holds no options and no seed; import it with" + flags);
  }
  print_exported(arguments, text);
}

std::string story_of(const ReplayArguments& arguments) {
  const web::Telling telling{.output = !arguments.no_output, .review = arguments.review};
  if (arguments.review) {
    web::require_review(*arguments.game, arguments.game->resolve_options({}));
  }
  if (arguments.game->is_relayed()) {
    return web::Story::of_exchanges(arguments.log, telling).object();
  }
  Replay replay(arguments.log, arguments.game);
  std::string story = web::Story::of_log(replay, telling).object();
  warn_if_cut_off(replay);
  return story;
}

void write_page(const ReplayArguments& arguments) {
  if (arguments.turn || arguments.format) {
    throw InputError(
        "--html writes the whole match; to start at a turn, add #turn=N to its address");
  }
  if (real_path(*arguments.html) == real_path(arguments.log)) {
    throw InputError("the page would overwrite the log; give --html another name");
  }
  const std::string story = story_of(arguments);
  const web::Page page{
      .kind = "replay", .data = story, .renderer = web::renderer_of(*arguments.game)};
  write_file(*arguments.html, page.html(), arguments.force);
  std::cout << (arguments.json
                    ? JsonWriter().text("page", *arguments.html).line()
                    : cat("Open in a browser: ", printable(real_path(*arguments.html).string()),
                          '\n'));
}

void print_relayed(const ReplayArguments& arguments) {
  if (!arguments.json) {
    print_exchanges(arguments.log);
  } else if (const auto result = LogReader(arguments.log).find_result()) {
    std::cout << to_line(*result);
  } else {
    throw InputError("the log is cut off, and a Saiblo game has no scores before its end");
  }
}

int run_replay(ReplayArguments arguments) {
  if (!arguments.html && (arguments.review || arguments.no_output)) {
    throw InputError("--review and --no-output are for a page; add --html FILE");
  }
  arguments.game = game_of(LogReader(arguments.log), arguments.game_folder);
  if (arguments.html) {
    const int status = arguments.verify ? verify(arguments) : 0;
    if (status == 0) {
      write_page(arguments);
    }
    return status;
  }
  if (arguments.format) {
    print_export(arguments);
    return 0;
  }
  if (arguments.verify) {
    if (const int status = verify(arguments); status != 0 || !arguments.turn) {
      return status;
    }
  }
  if (arguments.game->is_relayed() && !arguments.turn) {
    print_relayed(arguments);
    return 0;
  }
  Replay replay(arguments.log, arguments.game);
  if (arguments.turn) {
    seek_exactly(replay, *arguments.turn);
  }
  if (arguments.json) {
    arguments.turn ? print_observation(replay, *arguments.turn) : print_result_record(replay);
  } else if (::isatty(STDIN_FILENO) != 0 && ::isatty(STDOUT_FILENO) != 0) {
    browse_replay(arguments.log, arguments.game, arguments.turn.value_or(0));
  } else if (arguments.turn) {
    std::cout << position_text(replay, report::wants_color(STDOUT_FILENO))
              << turn_details(replay, read_outputs(arguments.log));
  } else {
    print_transcript(replay);
  }
  return 0;
}

}  // namespace

void add_replay(Parser& parser) {
  const auto arguments = std::make_shared<ReplayArguments>();
  Parser command = parser.command("replay", "Step through a match log, or verify it",
                                  [arguments] { return run_replay(*arguments); });
  command.positional("LOG", arguments->log, "A file that `agon match` wrote")
      .integer("--turn", arguments->turn, 0, INT_MAX, "The position before this move")
      .text("--export", "FORMAT", arguments->format,
            "Print it as `observations`, a tetris `record` or a `saiblo` replay")
      .text("--html", "FILE", arguments->html, "Write one page that plays it in a browser, offline")
      .flag("--review", arguments->review,
            "In the page, show the best immediate move beside each one")
      .flag("--no-output", arguments->no_output, "Leave what the agents printed out of the page")
      .flag("--force", arguments->force, "Overwrite the page")
      .flag("--verify", arguments->verify, "Play the actions again; exit 1 if anything differs")
      .flag("--json", arguments->json, "Print the result record; with --turn, the observation")
      .examples({"agon replay match.jsonl", "agon replay match.jsonl --verify",
                 "agon replay match.jsonl --html match.html --review",
                 "agon replay match.jsonl --turn 37 --json"});
  add_game_flag(command, arguments->game_folder);
}

}  // namespace agon::cli

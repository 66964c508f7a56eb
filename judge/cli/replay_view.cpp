#include "judge/cli/replay_view.hpp"
#include "judge/cli/result_text.hpp"
#include "judge/cli/screen.hpp"
#include "judge/cli/table.hpp"
#include "judge/host/report.hpp"

#include <agon/protocol/text.hpp>

#include <climits>
#include <iostream>

namespace agon::cli {
namespace {

class Browser {
 public:
  Browser(fs::path log, GamePtr game, int last_turn)
      : log_(std::move(log)),
        game_(std::move(game)),
        last_turn_(last_turn),
        outputs_(read_outputs(log_)) {}

  void run(int turn) {
    constexpr int kPlayMs = 250;
    Screen screen;
    for (std::string key; key != "q"; key = screen.read_key(playing_ ? kPlayMs : -1)) {
      turn = std::clamp(respond(key, turn), 0, last_turn_);
      playing_ = playing_ && turn < last_turn_;
      if (!replay_ || replay_->turn() > turn) {
        replay_.emplace(log_, game_);
      }
      replay_->seek(turn);
      screen.show(page(), cat("←→ step  ↑↓ ±10  g/G ends  p ", playing_ ? "pause" : "play", "  o ",
                              details_only_ ? "board" : "output", "  q quit"));
    }
  }

 private:
  /// The turn to show after `key`; an empty key is the timer.
  int respond(const std::string& key, int turn) {
    static const std::map<std::string, int> steps{
        {"right", 1}, {"l", 1},  {" ", 1},    {"\n", 1},  {"left", -1},       {"h", -1},
        {"down", 10}, {"j", 10}, {"up", -10}, {"k", -10}, {"page down", 100}, {"page up", -100}};
    playing_ = key == "p" ? !playing_ : playing_;
    details_only_ = key == "o" ? !details_only_ : details_only_;
    if (key == "g" || key == "home") {
      return 0;
    }
    if (key == "G" || key == "end") {
      return last_turn_;
    }
    const auto step = steps.find(key.empty() && playing_ ? "right" : key);
    return turn + (step == steps.end() ? 0 : step->second);
  }

  std::string page() {
    const bool at_end = replay_->next_round().empty();
    const std::string details =
        turn_details(*replay_, outputs_) + (at_end ? ending_text(*replay_) : "");
    if (details_only_) {
      return cat("Turn ", replay_->turn(), '\n',
                 details.empty() ? "No note or output.\n" : details);
    }
    return position_text(*replay_, report::wants_color(STDOUT_FILENO)) + details;
  }

  fs::path log_;
  GamePtr game_;
  int last_turn_;
  OutputsByTurn outputs_;
  std::optional<Replay> replay_;
  bool playing_ = false;
  bool details_only_ = false;
};

}  // namespace

OutputsByTurn read_outputs(const fs::path& log) {
  OutputsByTurn outputs;
  LogReader reader(log);
  while (auto record = reader.next()) {
    if (auto* output = std::get_if<OutputRecord>(&*record)) {
      outputs.emplace(output->turn, std::move(*output));
    }
  }
  return outputs;
}

std::string position_text(Replay& replay, bool color) {
  std::vector<std::string> names;
  std::ranges::transform(replay.header().agents, std::back_inserter(names), &AgentRecord::name);
  const std::vector<Play>& round = replay.next_round();
  const auto* move = round.size() == 1 ? std::get_if<MoveRecord>(round.data()) : nullptr;
  std::string text = cat(round.empty() ? "End, turn " : "Turn ", replay.turn(), ": ",
                         score_line(names, replay.referee().outcome().scores), '\n',
                         replay.referee().draw(move != nullptr ? &move->action : nullptr, color));
  for (const Play& play : round) {
    text += play_line(play, replay.header(), replay.referee()) + '\n';
  }
  return text;
}

std::string turn_details(Replay& replay, const OutputsByTurn& outputs) {
  std::string text;
  const std::vector<Play>& round = replay.next_round();
  for (const Play& play : round) {
    if (const auto* forfeit = std::get_if<ForfeitRecord>(&play)) {
      text += indented(forfeit->detail, "");
    } else if (const std::string& note = std::get<MoveRecord>(play).note; !note.empty()) {
      text += indented(note, "note| ");
    }
  }
  const auto last = outputs.upper_bound(round.empty() ? INT_MAX : turn_of(round.back()));
  for (auto each = outputs.lower_bound(replay.turn() == 0 ? kStartUpTurn : replay.turn());
       each != last; ++each) {
    const OutputRecord& output = each->second;
    const std::string label = printable(replay.header().agents.at(output.seat).name) + "| ";
    text += output.dropped > 0 ? cat(label, '[', output.dropped, " bytes dropped]\n") : "";
    text += indented(output.text, label);
  }
  return text;
}

std::string ending_text(Replay& replay) {
  if (!replay.logged_result()) {
    return cat("The log is cut off after ", replay.turn(), " moves.\n");
  }
  return result_text(*replay.logged_result()) + conditions_line(replay.header());
}

void browse_replay(const fs::path& log, const GamePtr& game, int turn) {
  // Read through first, so that a bad line is reported on the ordinary screen.
  Replay whole(log, game);
  whole.seek(INT_MAX);
  Browser(log, game, whole.turn()).run(turn);
  std::cout << ending_text(whole);
}

}  // namespace agon::cli

#include "judge/platform/report.hpp"
#include "judge/platform/screen.hpp"
#include "judge/view/terminal/replay_view.hpp"
#include "judge/view/terminal/result_text.hpp"
#include "judge/view/terminal/table.hpp"

#include <climits>
#include <iostream>

namespace agon::judge {
namespace {

using OutputsByTurn = std::multimap<int, OutputRecord>;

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

std::string position_text(Playback& replay, bool color) {
  const auto names = list_of(replay.header().agents, &AgentRecord::name);
  const std::vector<Play>& round = replay.next_round();
  const auto* move = round.size() == 1 ? std::get_if<MoveRecord>(round.data()) : nullptr;
  std::string text =
      fmt::format("{}{}: {}\n{}", round.empty() ? "End, turn " : "Turn ", replay.turn(),
                  score_line(names, replay.scores()),
                  replay.presenter().draw(move != nullptr ? &move->action : nullptr, color));
  for (const Play& play : round) {
    text += play_line(play, replay.header(), replay.presenter()) + '\n';
  }
  return text;
}

std::string turn_details(Playback& replay, const OutputsByTurn& outputs) {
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
    text += output.dropped > 0 ? fmt::format("{}[{} bytes dropped]\n", label, output.dropped) : "";
    text += indented(output.text, label);
  }
  return text;
}

std::string ending_text(Playback& replay) {
  if (!replay.logged_result()) {
    return fmt::format("The log is cut off after {} moves.\n", replay.turn());
  }
  return result_text(*replay.logged_result()) + conditions_line(replay.header());
}

class Browser {
 public:
  Browser(fs::path log, GamePtr game, std::vector<int> first_turns)
      : log_(std::move(log)),
        game_(std::move(game)),
        first_turns_(std::move(first_turns)),
        last_(static_cast<int>(first_turns_.size()) - 1),
        outputs_(read_outputs(log_)) {}

  void run(int turn) {
    constexpr int kPlayMs = 250;
    Screen screen;
    int round = std::max(
        0,
        static_cast<int>(std::ranges::upper_bound(first_turns_, turn) - first_turns_.begin()) - 1);
    for (std::string key; key != "q"; key = screen.read_key(playing_ ? kPlayMs : -1)) {
      round = std::clamp(respond(key, round), 0, last_);
      playing_ = playing_ && round < last_;
      turn = first_turns_[round];
      if (!replay_ || replay_->turn() > turn) {
        replay_ = game_->open_log(log_);
      }
      replay_->seek(turn);
      screen.show((first_turns_.back() > last_ ? fmt::format("Round {}. ", round) : "") + page(),
                  fmt::format("←→ step  ↑↓ ±10  g/G ends  p {}  o {}  q quit",
                              playing_ ? "pause" : "play", details_only_ ? "board" : "output"));
    }
  }

 private:
  /// The round to show after `key`; an empty key is the timer.
  int respond(const std::string& key, int round) {
    static const std::map<std::string, int> steps{
        {"right", 1}, {"l", 1},  {" ", 1},    {"\n", 1},  {"left", -1},       {"h", -1},
        {"down", 10}, {"j", 10}, {"up", -10}, {"k", -10}, {"page down", 100}, {"page up", -100}};
    playing_ = key == "p" ? !playing_ : playing_;
    details_only_ = key == "o" ? !details_only_ : details_only_;
    if (key == "g" || key == "home") {
      return 0;
    }
    if (key == "G" || key == "end") {
      return last_;
    }
    const auto step = steps.find(key.empty() && playing_ ? "right" : key);
    return round + (step == steps.end() ? 0 : step->second);
  }

  std::string page() {
    const bool at_end = replay_->next_round().empty();
    const std::string details =
        turn_details(*replay_, outputs_) + (at_end ? ending_text(*replay_) : "");
    if (details_only_) {
      return fmt::format("Turn {}\n{}", replay_->turn(),
                         details.empty() ? "No note or output.\n" : details);
    }
    return position_text(*replay_, report::wants_color()) + details;
  }

  fs::path log_;
  GamePtr game_;
  std::vector<int> first_turns_;  ///< Of each round, and then of the end.
  int last_;
  OutputsByTurn outputs_;
  std::unique_ptr<Playback> replay_;
  bool playing_ = false;
  bool details_only_ = false;
};

}  // namespace

void browse_replay(const fs::path& log, const GamePtr& game, int turn) {
  // Read through first, so that a bad line is reported on the ordinary screen.
  const auto whole = game->open_log(log);
  std::vector<int> first_turns;
  for (whole->seek(0); !whole->next_round().empty(); whole->advance(nullptr)) {
    first_turns.push_back(whole->turn());
  }
  first_turns.push_back(whole->turn());
  Browser(log, game, first_turns).run(turn);
  std::cout << ending_text(*whole);
}

std::string turn_text(Playback& playback, const fs::path& log) {
  const std::string position = position_text(playback, report::wants_color());
  return position + turn_details(playback, read_outputs(log));
}

void print_transcript(Playback& playback) {
  const auto name = [&](int party) {
    const char* other = party == ExchangeRecord::kJudge ? "judge" : "logic";
    return party >= 0 ? printable(playback.header().agents.at(party).name) : other;
  };
  playback.on_exchange = [&](const ExchangeRecord& message) {
    std::cout << fmt::format("{} > {}: {}\n", name(message.from), name(message.to),
                             printable(message.bytes));
  };
  playback.on_output = [&](const OutputRecord& output) {
    const std::string when =
        playback.shows_positions() ? fmt::format(" on turn {}", output.turn) : "";
    std::cout << indented(output.text, fmt::format("    {}{}| ", name(output.seat), when));
  };
  for (; !playback.next_round().empty() && std::cout; playback.advance(nullptr)) {
    for (const Play& play : playback.next_round()) {
      std::cout << fmt::format("turn {}, {}\n", turn_of(play),
                               play_line(play, playback.header(), playback.presenter()));
      if (const auto* move = std::get_if<MoveRecord>(&play);
          move != nullptr && !move->note.empty()) {
        std::cout << indented(move->note, "    note| ");
      }
    }
  }
  if (std::cout) {
    std::cout << '\n'
              << position_text(playback, report::wants_color()) << '\n'
              << ending_text(playback);
    warn_if_cut_off(playback);
  }
}

void warn_if_cut_off(const Playback& playback) {
  if (!playback.logged_result()) {
    report::warning(
        fmt::format("the log is cut off after {} moves: it has no result", playback.turn()));
  }
}

}  // namespace agon::judge

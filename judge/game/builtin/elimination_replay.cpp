#include "judge/game/builtin/elimination_replay.hpp"

#include <agon/games/elimination/rules.hpp>

#include <boost/algorithm/string/replace.hpp>

#include <bit>

namespace agon::judge::saiblo {
namespace {

constexpr std::array kFields{"round",
                             "steps",
                             "player",
                             "operation",
                             "score",
                             "ManyTimesEliminateBlocks",
                             "ManyTimesNewBlocks"};
constexpr const char* kRemoved = kFields[5];
constexpr const char* kAdded = kFields[6];

constexpr std::string_view kFaultStart = "Unexpected behavior of player ";
constexpr std::string_view kIllegalStart = "Invalid Operation ";
constexpr std::string_view kDraw = "draw.";

using Rows = std::vector<std::string>;

/// Cell numbers in the order of a CPython set, which is how the contest's logic lists them.
class PythonSet {
 public:
  void add(int cell) {
    if (put(cell) && ++used_ * 5 >= (slots_.size() - 1) * 3) {
      for (const int old : std::exchange(slots_, std::vector(std::bit_ceil(used_ * 4 + 1), -1))) {
        if (old >= 0) {
          put(old);
        }
      }
    }
  }

  [[nodiscard]] std::vector<int> cells() const {
    std::vector<int> cells = slots_;
    std::erase(cells, -1);
    return cells;
  }

 private:
  /// False if it was there.
  bool put(int cell) {
    constexpr std::size_t kLinearProbes = 9;
    const std::size_t mask = slots_.size() - 1;
    auto perturb = static_cast<std::size_t>(cell);
    for (std::size_t at = perturb & mask;; at = (at * 5 + 1 + (perturb >>= 5U)) & mask) {
      for (std::size_t i = at; i <= (at + kLinearProbes <= mask ? at + kLinearProbes : at); ++i) {
        if (slots_[i] == cell || slots_[i] < 0) {
          return std::exchange(slots_[i], cell) < 0;
        }
      }
    }
  }

  std::vector<int> slots_ = std::vector(8, -1);
  std::size_t used_ = 0;
};

/// The cells in runs, in the order in which the contest's logic has them.
std::vector<int> runs_of(const Rows& rows) {
  const std::string cells = join(rows, "");
  const auto size = static_cast<int>(rows.size());
  PythonSet found;
  for (const int step : {1, size}) {
    for (int cell = 0; cell < size * size; ++cell) {
      if ((step == 1 ? cell % size : cell / size) >= 2 && cells[cell] == cells[cell - step] &&
          cells[cell] == cells[cell - 2 * step]) {
        for (int back = 0; back < 3; ++back) {
          found.add(cell - back * step);
        }
      }
    }
  }
  return found.cells();
}

/// [row, column, colour] for the top `depths[column]` cells of each column.
Json top_cells(const Rows& rows, const std::vector<int>& depths) {
  Json cells = Json::array();
  for (int row = 0; std::cmp_less(row, rows.size()); ++row) {
    for (int column = 0; std::cmp_less(column, rows.size()); ++column) {
      if (row < depths[column]) {
        cells.push_back({row, column, rows[row][column] - '0'});
      }
    }
  }
  return cells;
}

/// Plays a match, and has the replay's line for what was played last.
class Recorder {
 public:
  Recorder(const Json& options, const std::string& seed)
      : game_(Elimination::Codec::read_options(options), seed_field({{"--seed", seed}}, "--seed")),
        state_(game_.start()) {
    const int size = game_.options().size;
    line_ = {{"round", -1},
             {"steps", game_.options().rounds + 1},
             {"player", 0},
             {"operation", {{-1, -1}, {-1, -1}}},
             {"score", {0, 0}}};
    line_[kRemoved] = parse_json("[[[]]]");
    line_[kAdded] = Json::array({top_cells(state_.board.rows(), std::vector(size, size))});
  }

  [[nodiscard]] const Json& line() const { return line_; }
  [[nodiscard]] int turn() const { return state_.turn; }
  [[nodiscard]] bool is_over() const { return game_.done(state_); }

  /// Returns the action's number. Throws InputError if it is none.
  int play(const Json& written) {
    const int action = Elimination::Codec::read_action(game_, written);
    const auto [r1, c1, r2, c2] = game_.num_to_coord(action);
    const int size = game_.options().size;
    line_ = {{"round", turn() / 2},     {"steps", game_.options().rounds - turn() / 2},
             {"player", turn() % 2},    {"operation", {{r1, c1}, {r2, c2}}},
             {kRemoved, Json::array()}, {kAdded, Json::array()}};
    Rows rows = state_.board.rows();
    std::swap(rows[r1][c1], rows[r2][c2]);
    game_.apply(state_, action, [&](const auto& /*removed*/, const Elimination::Board& after) {
      Json removed = Json::array();
      std::vector<int> depths(size);
      for (const int cell : runs_of(std::exchange(rows, after.rows()))) {
        removed.push_back({cell / size, cell % size});
        ++depths[cell % size];
      }
      line_[kRemoved].push_back(std::move(removed));
      line_[kAdded].push_back(top_cells(rows, depths));
    });
    line_["score"] = state_.scores;
    return action;
  }

  /// The StopReason of a game that is played out.
  [[nodiscard]] std::string verdict() const {
    const auto [first, second] = state_.scores;
    return first == second && !game_.tie_winner()
               ? std::string(kDraw)
               : fmt::format("player {} wins.", int{first <= second});
  }

 private:
  Elimination game_;
  Elimination::State state_;
  Json line_;
};

/// With the spaces that Python's json module writes.
std::string line_text(const Json& line, const Json& stop_reason) {
  std::string text = "{";
  for (const char* key : kFields) {
    text += fmt::format("\"{}\": {}, ", key, boost::replace_all_copy(dump(line[key]), ",", ", "));
  }
  return fmt::format("{}\"StopReason\": {}}}\n", text, dump(stop_reason));
}

std::string stop_reason(const Recorder& recorder, const ResultRecord& result) {
  for (std::size_t seat = 0; seat < result.seats.size(); ++seat) {
    const Verdict verdict = result.seats[seat].verdict;
    if (verdict == Verdict::illegal || verdict == Verdict::protocol) {
      return fmt::format("{}from player {}.", kIllegalStart, seat);
    }
    if (verdict != Verdict::ok) {
      const char* other = verdict == Verdict::output ? "OLE" : "RE";
      return fmt::format("{}{}, judger returned error type {}.", kFaultStart, seat,
                         verdict == Verdict::timeout ? "TLE" : other);
    }
  }
  return recorder.verdict();
}

/// The order of the cells within a wave means nothing.
Json in_order(const Json& line, const char* key) {
  Json value = field(line, key);
  if ((key == kRemoved || key == kAdded) && value.is_array()) {
    for (Json& wave : value) {
      if (wave.is_array()) {
        std::ranges::stable_sort(wave.get_ref<Json::array_t&>(), {}, dump);
      }
    }
  }
  return value;
}

void require_same(const Json& line, const Json& expected) {
  for (const char* key : kFields) {
    if (in_order(line, key) != in_order(expected, key)) {
      throw InputError(fmt::format("\"{}\" is {} and the rules give {}", key,
                                   excerpt(dump(line[key]), 60), excerpt(dump(expected[key]), 60)));
    }
  }
}

Json swap_of(const Json& line) {
  const Json& cells = array_field(line, "operation");
  const auto is_pair = [](const Json& each) { return each.is_array() && each.size() == 2; };
  if (!is_pair(cells) || !std::ranges::all_of(cells, is_pair)) {
    throw InputError("\"operation\" must be [[r1, c1], [r2, c2]]");
  }
  return Json::array({cells[0][0], cells[0][1], cells[1][0], cells[1][1]});
}

/// Whether the line stops a game that was played to its end.
bool ends_by_the_rules(std::string_view line) {
  const auto has = [&](std::string_view words) {
    return line.find(words) != std::string_view::npos;
  };
  return !has(kFaultStart) && !has(kIllegalStart) && has("\"StopReason\"") &&
         (has(" wins.") || has(kDraw));
}

class ReplayReader {
 public:
  /// `last` is the last of the file's `lines`, from which the ending is known.
  ReplayReader(const ImportSetup& setup, std::size_t lines, std::string_view last)
      : setup_(&setup), lines_(lines), played_out_(ends_by_the_rules(last)) {}

  void take(const Json& line) {
    if (stopped_) {
      throw InputError("the file goes on after its StopReason; it should hold one match");
    }
    const bool stops = line.contains("StopReason") && !line["StopReason"].is_null();
    if (!recorder_) {
      begin(line, stops);
    } else if (stops) {
      require_same(line, recorder_->line());
      stop(string_field(line, "StopReason"));
    } else if (recorder_->is_over()) {
      throw InputError("the game is over, and the file has another move");
    } else {
      record_.actions.emplace_back(recorder_->play(swap_of(line)));
      require_same(line, recorder_->line());
    }
  }

  ForeignRecord finish() {
    if (!stopped_) {
      throw InputError(recorder_ ? "the file is cut off here: no line has a StopReason"
                                 : "the file is empty");
    }
    return std::move(record_);
  }

 private:
  void begin(const Json& line, bool stops) {
    if (!line.contains(kAdded) || int_field(line, "round") != -1) {
      throw InputError("this is not the start of one of Saiblo's Elimination replays");
    }
    if (stops) {
      throw InputError("no game was played: " + excerpt(string_field(line, "StopReason")));
    }
    if (!setup_->seed) {
      throw InputError(
          "a Saiblo replay holds no seed, and the moves cannot be checked without it. Give it with "
          "--seed S: it is the number that each AI read first, the match's random_seed");
    }
    const Json& waves = array_field(line, kAdded);
    const std::int64_t rounds = std::int64_t{int_field(line, "steps")} - 1;
    const bool is_even = played_out_ && std::cmp_equal(lines_, 2 * rounds + 2);
    record_.options = setup_->options;
    record_.options.insert(
        {{"size", fmt::to_string(std::lround(std::sqrt(waves.empty() ? 0 : waves[0].size())))},
         {"rounds", fmt::to_string(rounds)},
         {"ending", is_even ? "even" : "saiblo"}});
    recorder_.emplace(resolve(Elimination::Codec::info().options, record_.options, "option"),
                      *setup_->seed);
    if (in_order(line, kAdded) != in_order(recorder_->line(), kAdded)) {
      throw InputError(fmt::format(
          "the seed {} does not give this starting board. A Saiblo replay holds no seed: give "
          "--seed the number that each AI read first, the match's random_seed",
          *setup_->seed));
    }
    require_same(line, recorder_->line());
  }

  void stop(const std::string& reason) {
    stopped_ = true;
    const int turn = recorder_->turn();
    ForfeitRecord forfeit{turn, turn % 2, Verdict::illegal, "On Saiblo: " + excerpt(reason, 500)};
    const bool is_fault = reason.starts_with(kFaultStart);
    if (recorder_->is_over() || !(is_fault || reason.starts_with(kIllegalStart))) {
      if (!recorder_->is_over() || reason != recorder_->verdict()) {
        throw InputError(
            fmt::format("the StopReason is {} and the rules give {}", excerpt(reason),
                        recorder_->is_over() ? excerpt(recorder_->verdict()) : "further moves"));
      }
      return;
    }
    if (is_fault) {
      const Verdict other = reason.ends_with("OLE.") ? Verdict::output : Verdict::crash;
      forfeit.verdict = reason.ends_with("TLE.") ? Verdict::timeout : other;
    }
    const bool is_mover =
        !is_fault || reason.starts_with(fmt::format("{}{}", kFaultStart, forfeit.seat));
    if (turn == 0 && (!is_mover || reason == fmt::format("{}from player 1.", kIllegalStart))) {
      forfeit.turn = kStartUpTurn;
      forfeit.seat = 1;
    } else if (!is_mover) {
      throw InputError(
          fmt::format("the StopReason blames a player who is not to move: {}", excerpt(reason)));
    }
    record_.forfeits.push_back(std::move(forfeit));
  }

  const ImportSetup* setup_;
  std::size_t lines_;
  bool played_out_;
  std::optional<Recorder> recorder_;
  ForeignRecord record_;
  bool stopped_ = false;
};

}  // namespace

ForeignRecord parse_replay(std::string_view text, const ImportSetup& setup) {
  const std::vector<std::string_view> lines = split(trim(text), '\n');
  const auto blank = std::ranges::count(lines, "", trim);
  ReplayReader reader(setup, lines.size() - blank, lines.back());
  auto number = std::ranges::count(text.substr(0, text.find_first_not_of(" \t\r\n")), '\n');
  try {
    for (const std::string_view line : lines) {
      if (++number; !trim(line).empty()) {
        reader.take(parse_json(line));
      }
    }
    return reader.finish();
  } catch (const InputError& error) {
    throw InputError(fmt::format("line {}: {}", number, error.what()));
  }
}

std::string replay_text(const PlayedMatch& match) {
  Recorder recorder(
      resolve(Elimination::Codec::info().options, to_assignments(match.header.options), "option"),
      match.header.seed);
  std::string text = line_text(recorder.line(), nullptr);
  for (const Json& action : match.actions) {
    recorder.play(action);
    text += line_text(recorder.line(), nullptr);
  }
  return match.result ? text + line_text(recorder.line(), stop_reason(recorder, *match.result))
                      : text;
}

}  // namespace agon::judge::saiblo

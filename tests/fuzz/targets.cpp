#include "judge/game/builtin/elimination_replay.hpp"
#include "judge/game/builtin/tetris_record.hpp"
#include "judge/game/catalog.hpp"
#include "judge/game/external/manifest.hpp"
#include "judge/game/external/messages.hpp"
#include "judge/game/replay.hpp"
#include "judge/game/saiblo/dialect.hpp"
#include "judge/log/exchange.hpp"
#include "judge/platform/archive.hpp"
#include "judge/player/codecs/saiblo_frames.hpp"
#include "judge/store/agent_spec.hpp"
#include "judge/store/detect.hpp"
#include "tests/fuzz/targets.hpp"

#include <agon/games/blackjack/policy.hpp>
#include <agon/games/elimination/network.hpp>
#include <agon/games/floodit/boards_file.hpp>
#include <agon/games/floodit/network.hpp>
#include <agon/games/floodit/rules.hpp>
#include <agon/games/tetris/weights.hpp>
#include <agon/header/values.hpp>
#include <agon/protocol/messages.hpp>
#include <agon/protocol/text.hpp>

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <stdexcept>

namespace agon::fuzz {
namespace {

using namespace judge;

template <class Work>
void attempt(Work work) {
  try {
    work();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): refusing is right
  }
}

void require(bool condition, const char* what) {
  if (!condition) {
    throw std::logic_error(what);
  }
}

/// For the readers that take a path.
fs::path saved(std::string_view bytes, const char* name = "input") {
  struct Scratch {
    fs::path path = fs::temp_directory_path() / cat("agon-fuzz-", ::getpid());
    ~Scratch() { fs::remove_all(path); }
  };
  static const Scratch scratch;
  const fs::path path = scratch.path / name;
  write_all(create_file(path, /*overwrite=*/true), bytes, path);
  return path;
}

void offer_to_every_game(const Json& action) {
  for (const GamePtr& game : builtin_games()) {
    const RunningGame running =
        game->start({game->resolve_options({}), "1", game->info().min_seats});
    attempt([&] {
      const Answer answer{0, running.referee->check(0, action)};
      running.presenter->describe(0, *answer.action);
      running.referee->advance({&answer, 1});
    });
  }
}

void agent_lines(std::string_view bytes) {
  LineBuffer lines;
  for (std::size_t at = 0; at < bytes.size(); at += 61) {
    lines.append(bytes.substr(at, 61));
    while (const auto line = lines.next()) {
      const auto is_control = [](unsigned char c) { return c < ' ' || c == 0x7F; };
      require(std::ranges::none_of(printable(*line), is_control),
              "a control character got through");
      require(
          parse_json(json_text({{"text", head(*line, 7)}, {"rest", tail(*line, 99)}})).size() == 2,
          "text left its string");
      if (is_message(*line)) {
        attempt([&] { read_ready(*line); });
        attempt([&] { read_token(*line); });
        attempt([&] { offer_to_every_game(read_reply(*line, 0).action); });
      }
    }
  }
}

void referee_lines(std::string_view line) {
  for (const int seats : {1, 4}) {
    attempt([&] { refereeing::read_first_state(line, seats); });
    attempt([&] {
      const refereeing::State state = refereeing::read_state(line, seats);
      require(std::ssize(state.outcome.scores) == seats, "a score is missing");
      for (const auto& [seat, observation] : state.asked) {
        require(seat >= 0 && seat < seats, "a seat that does not exist is asked");
      }
    });
  }
  attempt([&] { refereeing::read_check_answer(line); });
  attempt([&] { refereeing::read_show_answer(line); });
  attempt([&] { refereeing::read_observation(line); });
}

void saiblo_frames(std::string_view bytes) {
  using namespace saiblo;
  for (const Framing framing : {Framing::sized, Framing::targeted, Framing::lines}) {
    attempt([&] {
      const auto dialect = make_dialect(/*uniform=*/framing == Framing::lines, 2);
      FrameReader reader(framing);
      for (std::size_t at = 0; at < bytes.size(); at += 7) {
        reader.append(bytes.substr(at, 7));
        while (const auto frame = reader.next(2048)) {
          require(frame->body.size() <= 2048, "a frame is past its limit");
          attempt([&] { dialect->read(*frame); });
          attempt([&] { dialect->on_message(0, frame->body, 1); });
        }
      }
    });
  }
  attempt([&] { read_logic_message({.body = std::string(bytes)}, 2); });
  offer_to_every_game(read_swap(bytes));
}

void logs(std::string_view bytes) {
  const fs::path path = saved(bytes);
  attempt([&] { LogReader(path).find_result(); });
  attempt([&] { to_line(read_exchange(parse_json(bytes), 2)); });
  attempt([&] {
    // Built-in games only: an external one would start the program that the log names.
    const GamePtr game = recall_game(LogReader(path).header().game, Json::object());
    attempt([&] { Replay(path, game).verify(); });
    Replay replay(path, game);
    replay.seek(INT_MAX);
    replay.presenter().draw(nullptr, /*color=*/true);
    replay.presenter().scene(nullptr, std::nullopt);
    to_line(replay.computed_result());
  });
}

void records(std::string_view bytes) {
  const tetris::Record record = tetris::parse_record(bytes);
  if (record.fault.empty() && !record.actions.empty()) {
    require(tetris::parse_record(tetris::record_text(record.actions)).actions == record.actions,
            "a record does not read back as it was written");
  }
  attempt([&] { saiblo::parse_replay(bytes, {.seed = "7"}); });
}

void boards(std::string_view bytes) {
  attempt([&] {
    for (const floodit::ListedBoard& listed : floodit::read_boards(saved(bytes))) {
      const FloodIt game({.board = listed.board.text()}, 0);
      require(game.board(game.start()) == listed.board, "a board changed on its way into a game");
    }
  });
}

void specifications(std::string_view bytes) {
  const fs::path manifest = saved(bytes, "agent/agent.toml");
  const Hosting hosting;
  const Languages& languages = languages_of(hosting);
  saved(bytes, "agent/a.cpp");
  saved(bytes, "agent/b.py");
  attempt([&] { detect_recipe(real_path(manifest.parent_path()), languages); });
  attempt([&] { detect_recipe(manifest, languages); });
  attempt([&] { read_game_manifest(parse_game_manifest(bytes, "game/game.toml").table); });
  // A word of a command line ends at a zero byte.
  const std::string word(bytes.substr(0, bytes.find('\0')));
  attempt([&] { parse_agent("elimination", word, manifest.parent_path()); });
  attempt([&] {
    const auto parts = split(word, ',');
    const Assignments given = parse_assignments({parts.begin(), parts.end()});
    for (const GamePtr& game : builtin_games()) {
      attempt([&] {
        static_cast<void>(game->start({game->resolve_options(given), "1", game->info().min_seats}));
      });
    }
  });
}

void archives(std::string_view bytes) {
  constexpr UnpackLimits kLimits{std::uintmax_t{1} << 20U, 50};
  const fs::path file = saved(bytes, "intake/archive");
  const fs::path folder = real_path(file.parent_path() / "unpacked");
  for (const char* encoding : {"", "GBK"}) {
    fs::remove_all(folder);
    create_folders(folder);
    attempt([&] {
      unpack_archive(file, folder, encoding, kLimits);
      std::uintmax_t total = 0;
      for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        require(is_within(real_path(entry), folder), "a link leads out of the folder");
        total += fs::is_regular_file(entry.symlink_status()) ? entry.file_size() : 0;
      }
      require(total <= kLimits.bytes, "an archive passed its limit");
      const Hosting hosting;
      const Languages& languages = languages_of(hosting);
      detect_recipe(folder, languages);
    });
    require(std::distance(fs::directory_iterator(file.parent_path()), {}) == 2,
            "a file was written outside the folder");
  }
}

struct Order {
  std::int8_t small = 0;
  std::uint64_t large = 0;
  float real = 0;
  bool flag = false;
  AGON_FIELDS(small, large, real, flag)
};

struct Orders {
  List<Order, 3> orders;
  std::array<List<std::uint16_t, 2>, 2> paths{};
  AGON_FIELDS(orders, paths)
};

/// The action that an agent sends in a header game.
void header_actions(std::string_view bytes) {
  attempt([&] {
    const Type& type = agon::detail::type_of<Orders>();
    Orders action;
    read_value(type, parse_json(bytes), &action, "action");
    require(is_valid(type, &action), "an action was read that does not fit its type");
    Json logged;
    write_value(type, &action, logged);
    Orders replayed;
    Json again;
    try {
      read_value(type, parse_json(dump(logged)), &replayed, "action");
    } catch (const InputError&) {
      require(false, "a logged action cannot be read");
    }
    write_value(type, &replayed, again);
    require(again == logged, "a logged action replays as another");
  });
}

void weights(std::string_view bytes) {
  const fs::path path = saved(bytes);
  attempt([&] { tetris::read_weights(path); });
  attempt([&] { blackjack::read_policy(path); });
  attempt([&] {
    static_cast<void>(
        read_network<FloodItNetwork>(path).moves_needed(floodit::Board::from_text("0112")));
  });
  attempt([&] {
    const elimination::Board board({"01234", "12340", "23401", "34012", "40123"});
    static_cast<void>(read_network<SwapNetwork>(path).best_swaps(board, 5, 3));
  });
}

}  // namespace

const std::map<std::string, Target>& targets() {
  static const std::map<std::string, Target> all{{"agent_lines", agent_lines},
                                                 {"referee_lines", referee_lines},
                                                 {"saiblo_frames", saiblo_frames},
                                                 {"header_actions", header_actions},
                                                 {"logs", logs},
                                                 {"records", records},
                                                 {"boards", boards},
                                                 {"specifications", specifications},
                                                 {"archives", archives},
                                                 {"weights", weights}};
  return all;
}

}  // namespace agon::fuzz

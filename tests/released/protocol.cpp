// Uses the released headers for text, JSON, messages, logs and settings. It runs among the samples.
#include "expect.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/json.hpp>
#include <agon/protocol/limits.hpp>
#include <agon/protocol/line_buffer.hpp>
#include <agon/protocol/log_records.hpp>
#include <agon/protocol/messages.hpp>
#include <agon/protocol/plain_json.hpp>
#include <agon/protocol/text.hpp>
#include <agon/protocol/text_file.hpp>
#include <agon/protocol/verdict.hpp>
#include <agon/random.hpp>
#include <agon/settings.hpp>

#include <nlohmann/json.hpp>

#include <fcntl.h>
#include <unistd.h>

#include <fstream>
#include <random>

using namespace agon;
using namespace released;

namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20U;

void text() {
  expect_equal(cat("a", 1, ' ', 2.5), "a1 2.5");
  expect(parse_number<int>("12") == 12 && !parse_number<double>("1x"));
  expect_equal(number_text(3e6) + ' ' + number_text(0.1), "3000000 0.1");
  expect_equal(trim("  a b\n"), "a b");
  expect_equal(without_bom("\xEF\xBB\xBFx"), "x");
  expect_equal(lower_case("AbC"), "abc");
  expect(split("a,,b", ',') == std::vector<std::string_view>{"a", "", "b"});
  expect_equal(join({"a", "b"}) + join({"c", "d"}, "-"), "a, bc-d");
  expect(head("aé", 2) == "a" && tail("éa", 2) == "a");
  expect_equal(printable("a\nb"), "a\\nb");
  expect_equal(excerpt("a"), "'a'");
  expect(excerpt(std::string(99, 'a'), 10).size() < 20);
  expect(unknown_choice("game", "tetirs", {"tetris"}).find("mean 'tetris'") != std::string::npos);
}

void files() {
  std::ofstream("saved.txt") << "\xEF\xBB\xBFone\r\ntwo\r";
  expect_equal(read_text_file("saved.txt", kMebibyte), "one\ntwo\n");
  expect_throws<InputError>([] { read_text_file("missing.txt", kMebibyte); });
  std::ofstream("large.txt") << std::string(kMebibyte + 1, 'x');
  const int descriptor = ::open("large.txt", O_RDONLY);
  require_size_at_most(2 * kMebibyte, descriptor, "large.txt");
  expect_throws<InputError>([&] { require_size_at_most(kMebibyte, descriptor, "large.txt"); });
  ::close(descriptor);

  LineBuffer lines;
  lines.append("one\r\ntw");
  expect(lines.next() == "one");
  expect(!lines.next() && lines.rest() == "tw");
  lines.append("o\n");
  expect(lines.next() == "two");

  expect_equal(std::string(HostError("open", ENOENT).what()), "open: No such file or directory");
  static_assert(std::is_base_of_v<std::runtime_error, InputError>);
  static_assert(kExitCheckFailed == 1 && kExitBadInput == 2 && kExitHostFailed == 3);
}

void json() {
  const Json value = parse_json(R"({"s":"7","n":1.5,"i":2,"b":true,"is":[1,2],"ss":["x"]})");
  expect(field(value, "i") == 2 && array_field(value, "is").size() == 2);
  expect(string_field(value, "s") == "7" && seed_field(value, "s") == 7);
  expect(number_field(value, "n") == 1.5 && int_field(value, "i") == 2 && bool_field(value, "b"));
  expect(ints_field(value, "is") == std::vector{1, 2} && strings_field(value, "ss").at(0) == "x");
  expect_throws<InputError>([&] { int_field(value, "s"); });
  expect_throws<InputError>([] { parse_json("[[[1]]]", 1); });
  expect_equal(dump(json_number(2.0)), "2");

  JsonWriter writer;
  writer.text("z", "\"é\"").number("n", 2).flag("f", false).value("v", value["is"]).raw("r", "{}");
  expect_equal(writer.object(), R"({"z":"\"é\"","n":2,"f":false,"v":[1,2],"r":{}})");
  expect_equal(writer.line(), writer.object() + '\n');
  expect_equal(json_array(std::vector{1, 2}, [](int item) { return cat(2 * item); }), "[2,4]");

  Json plain;
  std::string written = "x";
  expect(plain_json::needs_no_escape("a b") && !plain_json::needs_no_escape("\""));
  expect(plain_json::read(R"({"a": [1, "b"]})", 8, plain) && plain_json::write(plain, written));
  expect_equal(written, R"(x{"a":[1,"b"]})");
  expect(!plain_json::read("{", 8, plain));
}

void limits_and_verdicts() {
  const Limits limits{.move_ms = 5, .bank_ms = 4, .start_ms = 3, .memory_mb = 2, .cores = 1};
  expect_equal(limits_json(limits),
               R"({"move_ms":5,"bank_ms":4,"start_ms":3,"memory_mb":2,"cores":1})");
  expect(read_limits(parse_json(limits_json(limits))) == limits);
  static_assert(kGraceMs >= 10 && kMaxProcesses >= 128 && kMaxReplyDepth >= 64);
  static_assert(kMaxLineBytes >= kMebibyte && kMaxKeptOutputBytes >= kMebibyte);
  static_assert(kMaxNoteBytes >= 1024 && kMaxKeptNotesBytes >= kMebibyte);

  std::string names;
  for (const Verdict verdict :
       {Verdict::ok, Verdict::timeout, Verdict::crash, Verdict::memory, Verdict::output,
        Verdict::protocol, Verdict::illegal, Verdict::build}) {
    expect(parse_verdict(to_string(verdict)) == verdict);
    names += cat(static_cast<int>(verdict), kVerdictNames.at(static_cast<std::size_t>(verdict)));
  }
  expect_equal(names, "0ok1timeout2crash3memory4output5protocol6illegal7build");
}

void messages() {
  const std::string sent = read_text_file("wire/elimination.txt", kMebibyte);
  const auto lines = split(sent, '\n');
  const StartMessage start = read_start(parse_json(lines.at(0)));
  expect(start.game == "elimination" && start.seat == 1 && start.seats == 2);
  expect(start.options["size"] == 5 && start.limits.move_ms == 5000 && start.agent_seed != 0);
  expect_equal(to_line(start), cat(lines[0], '\n'));
  const TurnMessage turn = read_turn(parse_json(lines.at(1)));
  const PublicMove& first = turn.history.at(0);
  expect(turn.turn == 1 && turn.time_ms == 5000 && turn.bank_ms == 0);
  expect(first.seat == 0 && first.action.is_number() && turn.observation.contains("board"));
  expect_equal(to_line(turn), cat(lines[1], '\n'));
  expect_equal(to_line(EndMessage{.scores = {1, 0.5}, .verdicts = {Verdict::ok, Verdict::crash}}),
               R"({"type":"end","scores":[1,0.5],"verdicts":["ok","crash"]})" + cat('\n'));

  const std::string line = to_line(Reply{.turn = 2, .action = 7, .note = "n"});
  expect_equal(trim(line), R"({"turn":2,"action":7,"note":"n"})");
  expect(read_reply(line, 2).action == 7 && is_message(line) && !is_message("chatter"));
  expect_throws<InputError>([&] { read_reply(line, 3); });
  read_ready(kReadyLine);
  expect_throws<InputError>([] { read_ready("{}"); });
  expect_equal(read_token(token_line("abc")), "abc");
  static_assert(kProtocolVersion >= 1 && kLogFormat >= 1 && kStartUpTurn == -1);
}

void log_records() {
  const std::string log = read_text_file("logs/external.jsonl", kMebibyte);
  const auto first = [&](const std::string& type) {
    const std::size_t begin = log.find(R"({"type":")" + type);
    return parse_json(log.substr(begin, log.find('\n', begin) - begin));
  };
  const HeaderRecord header = read_header(parse_json(to_line(read_header(first("header")))));
  const AgentRecord& agent = header.agents.at(0);
  expect(header.game == "pot" && header.seed.starts_with("a-seed") && header.started.size() == 20);
  expect(header.options["rounds"] == 2 && header.limits.bank_ms == 100);
  expect(header.context.contains("external"));
  expect(agent.name == "loud" && agent.spec.ends_with("/loud") && agent.hash.size() == 32);
  expect(agent.sandboxed && agent.clocked && !agent.remote);
  expect_equal(join(marks_of(AgentRecord())), "unsandboxed, unclocked");

  const MoveRecord move = read_move(parse_json(to_line(read_move(first("move")))));
  expect(move.turn == 0 && move.seat == 0 && move.ms > 0 && move.note.starts_with("rolled"));
  expect_equal(move.reward, 1.5 * move.action.get<int>());
  const OutputRecord output = read_output(parse_json(to_line(read_output(first("output")))));
  expect(output.turn == -1 && output.seat == 0 && output.text[0] == '{' && output.dropped == 0);
  const ForfeitRecord forfeit = read_forfeit(parse_json(to_line(read_forfeit(first("forfeit")))));
  expect(forfeit.turn == 1 && forfeit.seat == 1 && forfeit.verdict == Verdict::crash);
  const ResultRecord result = read_result(parse_json(to_line(read_result(first("result")))));
  const SeatResult& seat = result.seats.at(1);
  expect(result.game == "pot" && result.seed == header.seed && result.turns == 4);
  expect(seat.agent == "quitter" && seat.score == 0 && seat.rank == 3);
  expect(seat.verdict == Verdict::crash && seat.detail == forfeit.detail);
  expect(result.seats[0].think_ms >= result.seats[0].max_move_ms);
}

void settings() {
  const std::vector all{Setting::integer("size", 9, 5, 20, "Rows"),
                        Setting::real("odds", 0.5, 0, 1, ""), Setting::flag("open", true, ""),
                        Setting::choice("mood", {"calm", "wild"}, "")};
  const Setting& size = all[0];
  expect(size.name == "size" && size.kind == Setting::Kind::integer && size.fallback == "9");
  expect(size.help == "Rows" && size.min == 5 && size.max == 20 && all[3].choices.size() == 2);
  expect_equal(size.allowed(), "a whole number from 5 to 20");
  expect(size.parse("7") == 7 && parse_json(size.describe())["name"] == "size");
  const Assignments given = parse_assignments({"SIZE=6", "mood=wild"});
  const Json values = resolve(all, given, "option");
  expect_equal(dump(values), R"({"mood":"wild","odds":0.5,"open":true,"size":6})");
  expect_equal(to_assignments(values).at("open"), "true");
  expect_throws<InputError>([] { require_range("size", 4, 5, 20); });
}

void generators() {
  // The first output of SplitMix64 from 0.
  static_assert(mix64(0x9E3779B97F4A7C15) == 0xE220A8397B1DCDAF);
  static_assert(std::uniform_random_bit_generator<Rng>);
  Rng rng(1, 2);
  expect_equal(rng(), 15201566595796281265ULL);
  expect_equal(rng.below(1000), 898);
  expect_equal(rng.pick(std::vector{10, 20, 30}), 20);
  expect_near(rng.uniform(), 0.918863, 1e-5);

  // numpy.random.default_rng(1).integers(0, 1000, 2) is [473, 511].
  NumpyRng numpy(1);
  expect_equal(numpy.below(1000), 473);
  expect_equal(numpy.below(1000), 511);
  std::array<std::uint32_t, 2> draws{};
  NumpyRng(1).fill(draws.data(), 2);
  expect_equal(NumpyRng(1).next64(), std::uint64_t{draws[1]} << 32U | draws[0]);
  expect_equal(NumpyRng::seed_words(1)[0], 7434755675892716031ULL);
}

}  // namespace

int main() {
  text();
  files();
  json();
  limits_and_verdicts();
  messages();
  log_records();
  settings();
  generators();
  return outcome();
}

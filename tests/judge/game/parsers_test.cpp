// The readers of what an external game's programs write.
#include "judge/game/external/messages.hpp"
#include "judge/game/saiblo/dialect.hpp"

#include <agon/random.hpp>

#include <doctest/doctest.h>

namespace agon::judge::test {
namespace {

using namespace saiblo;
using namespace std::string_literals;

/// Reads `text` with a few bytes changed, many times. Only an InputError may come of it.
void mangle(const std::string& text, const std::function<void(const std::string&)>& read) {
  read(text);
  constexpr std::string_view kLetters = "019-.e,:\"[]{}\\ ";
  Rng rng(text.size());
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string changed = text;
    changed.replace(rng.below(static_cast<int>(text.size())), rng.below(3), rng.below(3),
                    kLetters[rng.below(kLetters.size())]);
    try {
      read(changed);
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK(refused > 0);
}

}  // namespace

TEST_CASE("frames are the same however the bytes arrive") {
  const std::string bytes = "\0\0\0\3\0\0\0\1hi\n\0\0\0\0\xFF\xFF\xFF\xFF"s;
  for (std::size_t step = 1; step <= bytes.size(); ++step) {
    FrameReader reader(Framing::targeted);
    std::vector<std::pair<int, std::string>> frames;
    for (std::size_t at = 0; at < bytes.size(); at += step) {
      reader.append(bytes.substr(at, step));
      while (const auto frame = reader.next(3)) {
        frames.emplace_back(frame->target, frame->body);
      }
    }
    CHECK(frames == decltype(frames){{1, "hi\n"}, {kJudger, ""}});
    CHECK_FALSE(reader.is_midway());
  }
}

TEST_CASE("a frame that is too long is refused from its length alone") {
  CHECK(framed("e2", Framing::sized) == "\0\0\0\2e2"s);
  for (const std::string& header : {"\0\0\x08\1"s, "\xFF\xFF\xFF\xFF"s}) {
    FrameReader reader(Framing::sized);
    reader.append(header);
    CHECK_THROWS_AS(reader.next(2048), InputError);
  }
}

TEST_CASE("a logic's damaged message is refused or read, and nothing else") {
  for (const char* text :
       {R"({"state":12,"listen":[1],"player":[0,1],"content":["wait\n","go\n"]})",
        R"({"state":0,"time":0.5,"length":1024})",
        R"({"state":-1,"end_info":"{\"0\":14,\"1\":0}","end_state":"[\"OK\",\"TLE\"]"})"}) {
    mangle(text, [](const std::string& body) { read_logic_message({.body = body}, 2); });
  }
  for (const char* text : {R"({"command":"request","content":{"0":[1]}})",
                           R"({"command":"finish","content":{"0":{"score":1,"state":"OK"}}})"}) {
    mangle(text, [](const std::string& line) { read_uniform_message(line, 1); });
  }
}

TEST_CASE("a referee's damaged line is refused or read, and nothing else") {
  using namespace refereeing;
  mangle(
      R"({"protocol":1,"ask":[{"seat":1,"observation":0}],"scores":[0,1.5],"tie_break":[0,1],"public":[0]})",
      [](const std::string& line) { read_first_state(line, 2); });
  mangle(R"({"ok":true,"action":[1],"text":"one"})", read_check_answer);
  mangle(R"({"frame":[1],"text":"one"})", read_show_answer);
}

}  // namespace agon::judge::test

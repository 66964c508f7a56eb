#include <agon/protocol/errors.hpp>
#include <agon/protocol/line_buffer.hpp>
#include <agon/protocol/messages.hpp>

#include <doctest/doctest.h>

namespace agon::test {

TEST_CASE("lines come out the same however the bytes are split") {
  constexpr std::string_view kStream = "one\r\n\ntwo and more\nrest";
  for (std::size_t size = 1; size <= kStream.size(); ++size) {
    LineBuffer buffer;
    std::vector<std::string> lines;
    for (std::size_t at = 0; at < kStream.size(); at += size) {
      buffer.append(kStream.substr(at, size));
      while (const auto line = buffer.next()) {
        lines.emplace_back(*line);
      }
    }
    REQUIRE(lines == std::vector<std::string>{"one", "", "two and more"});
    REQUIRE(buffer.rest() == "rest");
  }
}

TEST_CASE("a reply may have blanks, a byte order mark and unknown fields") {
  const std::string line =
      "\xEF\xBB\xBF \t{\"mood\":\"[[[\\\"\",\"turn\":3,\"action\":[1],\"note\":7}";
  REQUIRE(is_message(line));
  const Reply reply = read_reply(line, 3);
  CHECK(dump(reply.action) == "[1]");
  CHECK(reply.note == "7");
  CHECK_FALSE(is_message("thinking {deeply}"));
}

TEST_CASE("a zero byte does not hide the rest of a line") {
  using namespace std::string_view_literals;
  CHECK_THROWS_AS(read_ready("{\"ready\":true}\0junk"sv), InputError);
}

}  // namespace agon::test

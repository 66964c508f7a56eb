#include <agon/protocol/text.hpp>
#include <agon/random.hpp>

#include <doctest/doctest.h>

namespace agon::test {

TEST_CASE("printable text keeps letters and escapes whatever steers a terminal") {
  CHECK(printable("naïve 消除 🎲") == "naïve 消除 🎲");
  CHECK(printable("\x1b[2J\r\n") == "\\x1b[2J\\x0d\\n");
  CHECK(printable("\xc2\x9b") == "\\xc2\\x9b");
  CHECK(printable("\xc0\xaf \xed\xa0\x80 \xe6\xb6") == "\\xc0\\xaf \\xed\\xa0\\x80 \\xe6\\xb6");
}

TEST_CASE("any bytes become text that is already printable") {
  Rng rng(1);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string bytes(12, ' ');
    for (char& byte : bytes) {
      byte = static_cast<char>(rng.below(256));
    }
    const std::string text = printable(bytes);
    REQUIRE(text.find_first_of("\x1b\r\n\x07\x7f") == std::string::npos);
    REQUIRE(printable(text) == text);
  }
}

TEST_CASE("text is cut between characters") {
  CHECK(head("aé€", 2) == "a");
  CHECK(head("aé€", 5) == "aé");
  CHECK(tail("aé€", 4) == "€");
  CHECK(tail("aé€", 99) == "aé€");
}

TEST_CASE("numbers are read whole and written short") {
  CHECK(parse_number<int>("12") == 12);
  CHECK_FALSE(parse_number<int>("12x"));
  CHECK_FALSE(parse_number<double>("nan"));
  CHECK_FALSE(parse_number<std::uint64_t>("-1"));
  CHECK(number_text(1400000) == "1400000");
  CHECK(number_text(-0.25) == "-0.25");
}

}  // namespace agon::test

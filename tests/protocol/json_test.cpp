#include <agon/protocol/errors.hpp>
#include <agon/protocol/log_records.hpp>
#include <agon/protocol/messages.hpp>
#include <agon/protocol/ordered_json.hpp>
#include <agon/protocol/quick_json.hpp>

#include <doctest/doctest.h>

#include <cmath>
#include <random>

namespace agon::test {

TEST_CASE("fields keep their order, and whole numbers have no point") {
  CHECK(to_line(MoveRecord{3, 1, {1, 2.0}, 12, 0.0004, "a\"b"}) ==
        R"({"type":"move","turn":3,"seat":1,"action":[1,2.0],"reward":12,"ms":0,"note":"a\"b"})"
        "\n");
  CHECK(to_line(EndMessage{{2, -0.5}, {Verdict::ok, Verdict::crash}}) ==
        R"({"type":"end","scores":[2,-0.5],"verdicts":["ok","crash"]})"
        "\n");
}

TEST_CASE("what JSON cannot hold is replaced") {
  CHECK(json_text({{"text", "a\xFF"}, {"number", json_number(NAN)}}) ==
        "{\"text\":\"a\xEF\xBF\xBD\",\"number\":null}");
}

TEST_CASE("text that is not one value, or nests too deeply, is refused") {
  CHECK(parse_json("[[1]]", 2) == Json::array({Json::array({1})}));
  for (const std::string_view text :
       {std::string_view("1\0x", 3), {"[[[1]]]"}, {"1 2"}, {"1e999"}, {""}}) {
    CHECK_THROWS_AS(parse_json(text, 2), InputError);
  }
}

TEST_CASE("the quick path agrees with the library, or gives up") {
  const std::vector<std::string> parts{"{",
                                       "}",
                                       "[",
                                       "]",
                                       ",",
                                       ":",
                                       " ",
                                       "\"a\":",
                                       "\"b\"",
                                       "\"",
                                       "0",
                                       "7",
                                       "-",
                                       "-3",
                                       ".5",
                                       "e1",
                                       "true",
                                       "null",
                                       "\\",
                                       "\n",
                                       "é",
                                       "\x7F",
                                       "18446744073709551615",
                                       "9223372036854775808"};
  std::minstd_rand random(1);  // NOLINT(*-msc*, *-random-generator-seed): it must repeat
  int taken = 0;
  for (int round = 0; round < 200'000; ++round) {
    std::string text = round % 2 == 0 ? "" : R"([{"k":[1,"x"]},)";
    for (auto count = random() % 5; count > 0; --count) {
      text += parts[random() % parts.size()];
    }
    text += round % 2 == 0 ? "" : "]";
    const Json expected = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (Json value; quick_json::read(text, 9, value)) {
      ++taken;
      REQUIRE(value.dump() == expected.dump());
      REQUIRE(value.type() == expected.type());
    }
    if (!expected.is_discarded()) {
      REQUIRE(dump(expected) == expected.dump());
    }
  }
  CHECK(taken > 5000);
}

}  // namespace agon::test

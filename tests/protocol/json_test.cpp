#include <agon/protocol/errors.hpp>
#include <agon/protocol/log_records.hpp>
#include <agon/protocol/messages.hpp>
#include <agon/protocol/ordered_json.hpp>

#include <doctest/doctest.h>

#include <cmath>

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

}  // namespace agon::test

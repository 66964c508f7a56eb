#include "judge/platform/archive.hpp"
#include "judge/platform/csv.hpp"
#include "judge/platform/gzip.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/sqlite.hpp"
#include "judge/platform/temporary.hpp"

#include <agon/protocol/text_file.hpp>

#include <doctest/doctest.h>

namespace agon::judge {

TEST_CASE("a lock keeps others out, and leaves the file readable") {
  const TemporaryFile file;
  Fd first = lock_file(file.path(), /*wait=*/false);
  REQUIRE(static_cast<bool>(first));
  write_all(first, "one\n", file.path());
  CHECK_FALSE(static_cast<bool>(lock_file(file.path(), /*wait=*/false)));
  CHECK(read_all(open_file(file.path())) == "one\n");
  first.close();
  CHECK(static_cast<bool>(lock_file(file.path(), /*wait=*/false)));
}

TEST_CASE("files keep their bytes and their names, and none is replaced unasked") {
  const TemporaryFile file("\xE6\xA3\x8B.txt");
  const std::string bytes("a\r\n\x1a\0b\n", 7);
  write_file(file.path(), bytes, /*overwrite=*/false);
  CHECK_THROWS_AS(write_file(file.path(), "", /*overwrite=*/false), InputError);
  const fs::path other = file.path().parent_path() / "other.txt";
  write_file(other, "x", /*overwrite=*/false);
  CHECK(match_pattern(other.parent_path(), "*.txt").size() == 2);
  CHECK_FALSE(move_if_absent(other, file.path()));
  CHECK(read_all(open_file(file.path())) == bytes);
  CHECK(file_status(file.path()).value_or(FileStatus()).size == 7);
  write_file(file.path(), std::string("\xFF\xFE\xCB\x68\r\0\n\0", 8), /*overwrite=*/true);
  CHECK(read_text_file(file.path(), 1U << 20U) == "\xE6\xA3\x8B\n");
  CHECK(to_utf8("\xC6\xE5", "CP936") == "\xE6\xA3\x8B");
}

TEST_CASE("a query can run inside itself, and leaves no lock or value behind") {
  const TemporaryFile file;
  Database database(file.path(), Database::Mode::create);
  database.run("CREATE TABLE numbers (number)");
  database.run("INSERT INTO numbers VALUES (1), (2), (3)");
  const std::string above = "SELECT number FROM numbers WHERE number > ? ORDER BY number";
  std::vector<std::int64_t> next;
  for (Statement rows = database.prepare(above, {0}); rows.step();) {
    next.push_back(database.number(above, {rows.wide(0)}));
  }
  CHECK(next == std::vector<std::int64_t>{2, 3, 0});
  CHECK(database.number(above, {0}) == 1);
  Database other(file.path(), Database::Mode::write, /*wait_ms=*/5);
  CHECK(other.run("DELETE FROM numbers WHERE number = 1") == 1);
  CHECK(database.number(above) == 0);
  CHECK(database.number(above, {0}) == 2);
}

TEST_CASE("a database's writers wait for its lock, and its readers do not") {
  const TemporaryFile file;
  const fs::path lock = file.path().parent_path() / "lock";
  Database database(file.path(), Database::Mode::create, /*wait_ms=*/5);
  database.serialise_writes(lock);
  database.run("CREATE TABLE numbers (number)");
  database.transaction([&] {
    database.run("INSERT INTO numbers VALUES (1)");
    CHECK_FALSE(lock_file(lock, /*wait=*/false));
  });
  const Fd held = lock_file(lock, /*wait=*/false);
  CHECK_THROWS_AS(database.run("INSERT INTO numbers VALUES (2)"), HostError);
  CHECK_THROWS_AS(database.transaction([] {}), HostError);
  CHECK(database.number("SELECT count(*) FROM numbers") == 1);
}

TEST_CASE("gzip files and zip archives give back what was packed") {
  const TemporaryFile file;
  const fs::path folder = file.path().parent_path();
  write_file(file.path(), "one\r\n", /*overwrite=*/false);
  write_file(folder / "file.gz", gzip("one\r\n"), /*overwrite=*/false);
  CHECK(read_all(open_compressed(folder / "file.gz", 100)) == "one\r\n");
  CHECK_THROWS_AS(open_compressed(folder / "file.gz", 2), InputError);
  write_zip(folder / "file.zip", {{"inner/copy", file.path()}});
  unpack_archive(folder / "file.zip", folder / "out", "", {.bytes = 100, .files = 10});
  CHECK(read_all(open_file(folder / "out/inner/copy")) == "one\r\n");
}

TEST_CASE("CSV cells may be quoted, and blank lines are dropped") {
  const auto parse_csv = [](std::string_view text) {
    std::vector<CsvRow> all;
    read_csv(text, [&](const CsvRow& row, std::size_t /*number*/) { all.push_back(row); });
    return all;
  };
  const std::vector<CsvRow> rows{{"a", "b,\"c\"\nd", ""}, {"", " e ", "f\"g"}};
  CHECK(parse_csv(" a ,\"b,\"\"c\"\"\nd\",\r\n\n, \" e \" ,f\"g") == rows);
  CHECK(parse_csv("\"a\" b;é \r\"\"") == std::vector<CsvRow>{{"a b", "é"}, {""}});
  CHECK_THROWS_WITH_AS(parse_csv("a\n\"b"), "a quote in row 2 is never closed", InputError);
  CHECK_THROWS_AS(parse_csv(std::string(20'000, ',')), InputError);
}

#ifndef _WIN32
TEST_CASE("the processes that a child in its own folder leaves behind end with it") {
  EventLoop loop;
  Pipe output = make_pipe();
  const auto stream = open_stream(loop, std::move(output.read));
  std::string said;
  const auto has_closed = [&] {
    said += stream->read();
    return stream->at_end();
  };
  {
    Child child(loop, {"sh", "-c", "sleep 600 & pwd"},
                {open_file(kNullDevice).get(), output.write.get(), 2}, {.folder = "/"});
    output.write.close();
    CHECK(child.wait().is_success());
    CHECK_FALSE(loop.run_until(has_closed, after_ms(Clock::now(), 100)));
  }
  CHECK(loop.run_until(has_closed, after_ms(Clock::now(), 60'000)));
  CHECK(said == "/\n");
}
#endif

}  // namespace agon::judge

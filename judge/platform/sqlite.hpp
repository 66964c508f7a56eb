// SQLite. Every failure is a HostError.
#pragma once

#include "judge/platform/files.hpp"

#include <agon/protocol/errors.hpp>

#include <functional>
#include <map>
#include <memory>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace agon::judge {

/// The file is not a database, or is corrupt.
struct DamagedDatabase : HostError {
  using HostError::HostError;
};

/// A value for a "?" in SQL. Users' text reaches SQL only in this way.
struct SqlValue {
  SqlValue(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
  SqlValue(double number) : value(number) {}
  SqlValue(std::string_view text) : value(text) {}
  SqlValue(const std::string& text) : value(std::string_view(text)) {}
  SqlValue(const char* text) : value(std::string_view(text)) {}

  std::variant<std::int64_t, double, std::string_view> value;
};
using SqlValues = std::initializer_list<SqlValue>;

class Statement {
 public:
  explicit Statement(std::shared_ptr<sqlite3_stmt> statement) : statement_(std::move(statement)) {}

  /// Starts it anew with these values.
  Statement& bind(SqlValues values);
  /// Runs it to its next row; false at the end.
  bool step();
  [[nodiscard]] bool is_read_only() const;

  [[nodiscard]] std::int64_t wide(int column) const;
  [[nodiscard]] int integer(int column) const { return static_cast<int>(wide(column)); }
  [[nodiscard]] double real(int column) const;
  /// It lasts until the next step.
  [[nodiscard]] std::string_view text(int column) const;
  /// The whole row, by the names of its columns.
  [[nodiscard]] OrderedJson row() const;

 private:
  std::shared_ptr<sqlite3_stmt> statement_;
};

/// A connection, for one thread at a time.
class Database {
 public:
  enum class Mode : std::uint8_t { read, write, create };

  /// If another connection is writing, a call waits for it up to `wait_ms`.
  Database(const fs::path& path, Mode mode, int wait_ms = 20'000);

  /// Makes every run() and transaction() that writes hold the file lock `lock`. A checkpoint
  /// happens inside the commit that causes it, so it then never overlaps another connection's
  /// write. Before version 3.51.3, SQLite can lose commits in WAL mode if the two overlap (its
  /// "WAL-reset bug").
  void serialise_writes(fs::path lock) { write_lock_ = std::move(lock); }

  /// `sql` must be one of a fixed set of texts, because each is cached. Pass data as `values`.
  Statement prepare(const std::string& sql, SqlValues values = {});
  /// Returns the number of rows that it changed.
  int run(const std::string& sql, SqlValues values = {});
  /// Returns the new row's id.
  std::int64_t insert(const std::string& sql, SqlValues values);
  /// An array of objects.
  OrderedJson rows(const std::string& sql, SqlValues values = {});
  /// The first row; null if there is none.
  OrderedJson row(const std::string& sql, SqlValues values = {});
  /// The first value of the first row; 0 if there is none.
  std::int64_t number(const std::string& sql, SqlValues values = {});
  /// The first value of the first row; empty if there is none.
  std::string text(const std::string& sql, SqlValues values = {});
  /// The first value of each row.
  std::vector<std::string> texts(const std::string& sql, SqlValues values = {});

  /// Commits all that `work` writes, or none of it if `work` throws. Returns what `work` returns.
  /// Calls may nest.
  template <class Work>
  std::invoke_result_t<Work> transaction(const Work& work) {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      commit_all(work);
    } else {
      std::invoke_result_t<Work> result{};
      commit_all([&] { result = work(); });
      return result;
    }
  }

  /// The version of one `part` of the schema; 0 if the database lacks that part.
  std::int64_t version_of(const std::string& part);
  /// Brings one `part` of the schema up to date. Step k of `steps` is the SQL that leads from
  /// version k to version k + 1. Throws InputError if the database has a later version.
  void migrate(const std::string& part, const std::vector<std::string>& steps);

 private:
  void commit_all(const std::function<void()>& work);
  void run_script(const std::string& sql);
  /// Empty if no lock is needed, or if a transaction holds it already.
  Fd lock_for_writing();

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  /// By their SQL. Compiling a query often takes longer than running it.
  std::map<std::string, std::shared_ptr<sqlite3_stmt>> compiled_;
  int wait_ms_;
  fs::path write_lock_;
};

/// Seconds since 1970, which is how times are stored. Tests replace it with a fake clock.
extern std::int64_t (*unix_now)();

}  // namespace agon::judge

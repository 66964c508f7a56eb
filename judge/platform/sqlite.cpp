#include "judge/platform/sqlite.hpp"

#include <sqlite3.h>

#include <chrono>
#include <thread>

namespace agon::judge {
namespace {

[[noreturn]] void throw_database_error(sqlite3* database) {
  const char* file = sqlite3_db_filename(database, "main");
  if (const int code = sqlite3_errcode(database); code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
    throw DamagedDatabase(
        fmt::format("{} in {}", sqlite3_errmsg(database), file == nullptr ? "" : file));
  }
  throw HostError(fmt::format("cannot use {}: {}", file == nullptr ? "a database" : file,
                              sqlite3_errmsg(database)));
}

}  // namespace

Statement& Statement::bind(SqlValues values) {
  sqlite3_reset(statement_.get());
  for (int position = 1; const SqlValue& each : values) {
    if (const auto* text = std::get_if<std::string_view>(&each.value)) {
      sqlite3_bind_text64(statement_.get(), position++, text->empty() ? "" : text->data(),
                          text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    } else if (const auto* real = std::get_if<double>(&each.value)) {
      sqlite3_bind_double(statement_.get(), position++, *real);
    } else {
      sqlite3_bind_int64(statement_.get(), position++, std::get<std::int64_t>(each.value));
    }
  }
  return *this;
}

bool Statement::step() {
  const int status = sqlite3_step(statement_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) {
    throw_database_error(sqlite3_db_handle(statement_.get()));
  }
  return status == SQLITE_ROW;
}

bool Statement::is_read_only() const { return sqlite3_stmt_readonly(statement_.get()) != 0; }

std::int64_t Statement::wide(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

double Statement::real(int column) const { return sqlite3_column_double(statement_.get(), column); }

std::string_view Statement::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_.get(), column));
  return {bytes == nullptr ? "" : bytes,
          static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

OrderedJson Statement::row() const {
  OrderedJson row = OrderedJson::object();
  for (int column = 0; column < sqlite3_column_count(statement_.get()); ++column) {
    OrderedJson& value = row[sqlite3_column_name(statement_.get(), column)];
    switch (sqlite3_column_type(statement_.get(), column)) {
      case SQLITE_INTEGER: value = wide(column); break;
      case SQLITE_FLOAT: value = json_number(real(column)); break;
      case SQLITE_NULL: break;
      default: value = text(column);
    }
  }
  return row;
}

Database::Database(const fs::path& path, Mode mode, int wait_ms)
    : database_(nullptr, &sqlite3_close_v2), wait_ms_(wait_ms) {
  const int flags = mode == Mode::read
                        ? SQLITE_OPEN_READONLY
                        : SQLITE_OPEN_READWRITE | (mode == Mode::create ? SQLITE_OPEN_CREATE : 0);
  sqlite3* handle = nullptr;
  const int status = sqlite3_open_v2(path.c_str(), &handle, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(handle);
  if (status != SQLITE_OK) {
    throw HostError(fmt::format("cannot open {}: {}", path.string(), sqlite3_errstr(status)));
  }
  sqlite3_busy_timeout(handle, wait_ms);
}

Statement Database::prepare(const std::string& sql, SqlValues values) {
  std::shared_ptr<sqlite3_stmt>& compiled = compiled_[sql];
  if (compiled.use_count() != 1) {  // It is new, or an earlier Statement still runs it.
    sqlite3_stmt* fresh = nullptr;
    if (sqlite3_prepare_v2(database_.get(), sql.c_str(), -1, &fresh, nullptr) != SQLITE_OK) {
      throw_database_error(database_.get());
    }
    compiled.reset(fresh, &sqlite3_finalize);
  }
  // A statement holds its transaction open until it is reset.
  const auto release = [owner = compiled](sqlite3_stmt* /*used*/) {
    sqlite3_reset(owner.get());
    sqlite3_clear_bindings(owner.get());
  };
  Statement statement({compiled.get(), release});
  statement.bind(values);
  return statement;
}

Fd Database::lock_for_writing() {
  if (write_lock_.empty() || sqlite3_get_autocommit(database_.get()) == 0) {
    return {};
  }
  for (int waited_ms = 0; waited_ms <= wait_ms_; ++waited_ms) {
    if (Fd lock = lock_file(write_lock_, /*wait=*/false)) {
      return lock;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  throw HostError(fmt::format("another process has held {} for over {} s", write_lock_.string(),
                              wait_ms_ / 1000));
}

int Database::run(const std::string& sql, SqlValues values) {
  Statement statement = prepare(sql, values);
  const Fd lock = statement.is_read_only() ? Fd() : lock_for_writing();
  while (statement.step()) {
  }
  return sqlite3_changes(database_.get());
}

std::int64_t Database::insert(const std::string& sql, SqlValues values) {
  run(sql, values);
  return sqlite3_last_insert_rowid(database_.get());
}

OrderedJson Database::rows(const std::string& sql, SqlValues values) {
  OrderedJson all = OrderedJson::array();
  for (Statement statement = prepare(sql, values); statement.step();) {
    all.push_back(statement.row());
  }
  return all;
}

OrderedJson Database::row(const std::string& sql, SqlValues values) {
  Statement statement = prepare(sql, values);
  return statement.step() ? statement.row() : OrderedJson();
}

std::int64_t Database::number(const std::string& sql, SqlValues values) {
  Statement statement = prepare(sql, values);
  return statement.step() ? statement.wide(0) : 0;
}

std::string Database::text(const std::string& sql, SqlValues values) {
  Statement statement = prepare(sql, values);
  return std::string(statement.step() ? statement.text(0) : "");
}

std::vector<std::string> Database::texts(const std::string& sql, SqlValues values) {
  std::vector<std::string> all;
  for (Statement statement = prepare(sql, values); statement.step();) {
    all.emplace_back(statement.text(0));
  }
  return all;
}

void Database::run_script(const std::string& sql) {
  if (sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw_database_error(database_.get());
  }
}

void Database::commit_all(const std::function<void()>& work) {
  if (sqlite3_get_autocommit(database_.get()) == 0) {
    work();
    return;
  }
  const Fd lock = lock_for_writing();
  run_script("BEGIN IMMEDIATE");
  try {
    work();
    run_script("COMMIT");
  } catch (...) {
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

std::int64_t Database::version_of(const std::string& part) {
  return number("SELECT count(*) FROM sqlite_master WHERE name = 'schema'") == 0
             ? 0
             : number("SELECT version FROM schema WHERE part = ?", {part});
}

void Database::migrate(const std::string& part, const std::vector<std::string>& steps) {
  const auto stored = [&] { return version_of(part); };
  if (stored() == std::ssize(steps)) {
    return;
  }
  transaction([&] {
    if (stored() > std::ssize(steps)) {
      throw InputError(fmt::format(
          "the {} database has version {}, and this Agon reads versions up to {}. Use a newer Agon",
          part, stored(), steps.size()));
    }
    for (auto step = stored(); step < std::ssize(steps); ++step) {
      run_script(steps[step]);
    }
    run("CREATE TABLE IF NOT EXISTS schema (part TEXT PRIMARY KEY, version INTEGER NOT NULL)");
    run("INSERT OR REPLACE INTO schema VALUES (?, ?)", {part, steps.size()});
  });
}

std::int64_t (*unix_now)() = [] {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::int64_t{std::chrono::duration_cast<std::chrono::seconds>(now).count()};
};

}  // namespace agon::judge

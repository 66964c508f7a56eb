#include "judge/platform/asio_stream.hpp"
#include "judge/platform/boost_process.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/system.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace agon::judge {
namespace {

/// A launcher on posix_spawn, which runs none of the judge's code in the child. The launchers of
/// Boost.Process fork, and after a fork even allocating can deadlock on another thread's lock.
class Spawner {
 public:
  Spawner() {
    ::posix_spawn_file_actions_init(&actions_);
    ::posix_spawnattr_init(&attributes_);
  }
  ~Spawner() {
    ::posix_spawnattr_destroy(&attributes_);
    ::posix_spawn_file_actions_destroy(&actions_);
  }
  Spawner(const Spawner&) = delete;
  Spawner& operator=(const Spawner&) = delete;

  /// Returns an error number, or 0.
  int spawn(pid_t& pid, char* const* words, const std::vector<int>& descriptors,
            char* const* variables, bool leads_group) {
    // Numbered above every target, so that dup2 overwrites none of them.
    std::vector<Fd> copies;
    const auto count = static_cast<int>(descriptors.size());
    for (int target = 0; target < count; ++target) {
      const Fd& copy = copies.emplace_back(::fcntl(descriptors[target], F_DUPFD_CLOEXEC, count));
      const int error =
          copy ? ::posix_spawn_file_actions_adddup2(&actions_, copy.get(), target) : errno;
      if (error != 0) {
        return error;
      }
    }
    int flags = POSIX_SPAWN_SETSIGDEF | (leads_group ? POSIX_SPAWN_SETPGROUP : 0);
    if (const int error = close_from(std::max(count, 3), flags); error != 0) {
      return error;
    }
    // The judge ignores these, and that would be inherited.
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    sigaddset(&restored, SIGXFSZ);
    ::posix_spawnattr_setsigdefault(&attributes_, &restored);
    ::posix_spawnattr_setflags(&attributes_, static_cast<short>(flags));
    return ::posix_spawn(&pid, words[0], &actions_, &attributes_, words, variables);
  }

 private:
  /// Keeps the judge's other descriptors from the child. Asio opens sockets without close-on-exec.
  int close_from([[maybe_unused]] int first, [[maybe_unused]] int& flags) {
#ifdef __APPLE__
    flags |= POSIX_SPAWN_CLOEXEC_DEFAULT;
    return 0;
#elif __GLIBC__ * 100 + __GLIBC_MINOR__ >= 234
    return ::posix_spawn_file_actions_addclosefrom_np(&actions_, first);
#else
    // This misses one that another thread opens meanwhile, so agon-init closes all of them again.
    std::error_code error;
    for (const fs::path& each : fs::directory_iterator("/proc/self/fd", error)) {
      if (const int open = parse_number<int>(each.filename().string()).value_or(0); open >= first) {
        ::posix_spawn_file_actions_addclose(&actions_, open);
      }
    }
    return error.value();
#endif
  }

  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t attributes_{};
};

/// Runs its arguments in the folder $0, with a large stack. It leaves a watchdog in the process
/// group, which kills the group when descriptor 3 closes: that is, when the judge has gone.
constexpr const char* kGroupScript = R"(
( (read -r line <&3; kill -KILL 0) </dev/null >/dev/null 2>&1 & )
ulimit -s 65500 2>/dev/null
cd "$0" && exec "$@" 3<&-)";

const std::map<int, std::string_view> kSignalNames{
    {SIGABRT, "ABRT"}, {SIGALRM, "ALRM"}, {SIGBUS, "BUS"},   {SIGFPE, "FPE"},   {SIGHUP, "HUP"},
    {SIGILL, "ILL"},   {SIGINT, "INT"},   {SIGKILL, "KILL"}, {SIGPIPE, "PIPE"}, {SIGQUIT, "QUIT"},
    {SIGSEGV, "SEGV"}, {SIGSYS, "SYS"},   {SIGTERM, "TERM"}, {SIGTRAP, "TRAP"}, {SIGUSR1, "USR1"},
    {SIGUSR2, "USR2"}, {SIGXCPU, "XCPU"}, {SIGXFSZ, "XFSZ"}};

/// The list that exec takes.
std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return pointers;
}

}  // namespace

std::string ExitStatus::text() const {
  if (signal == 0) {
    return fmt::format("exited with status {}", code);
  }
  const auto name = kSignalNames.find(signal);
  return fmt::format("was killed by signal {}{}", signal,
                     name != kSignalNames.end() ? fmt::format(" (SIG{})", name->second) : "");
}

bool ExitStatus::was_ended_from_outside() const {
  constexpr int kShellSignalBase = 128;  // A shell exits with this plus its child's signal.
  const int cause = signal != 0 ? signal : code - kShellSignalBase;
  return cause == SIGTERM || cause == SIGKILL || cause == SIGINT || cause == SIGHUP;
}

ExitStatus ExitStatus::from_wait_status(int status) {
  return WIFSIGNALED(status) ? ExitStatus{.signal = WTERMSIG(status)}
                             : ExitStatus{.code = WEXITSTATUS(status)};
}

Pipe make_pipe(JudgesEnd /*end*/) {
  std::array<int, 2> ends{};
#ifdef __APPLE__
  const int status = ::pipe(ends.data());  // The Spawner keeps it from other children.
#else
  const int status = ::pipe2(ends.data(), O_CLOEXEC);
#endif
  if (status != 0) {
    throw HostError("cannot make a pipe", errno);
  }
  return {Fd(ends[0]), Fd(ends[1])};
}

std::unique_ptr<Stream> open_stream(EventLoop& loop, Fd fd) {
  try {
    asio::posix::stream_descriptor end(loop.context().io, fd.get());
    fd.release();
    return std::make_unique<AsioStream<decltype(end)>>(std::move(end));
  } catch (const boost::system::system_error& error) {
    throw HostError("cannot watch a descriptor", error.code().value());
  }
}

struct Child::State {
  std::optional<boost::process::v2::process> process;
  Fd watchdog;  ///< Open while the child's process group may live.
};

Child::Child(EventLoop& loop, Command command, const std::vector<int>& descriptors,
             const ChildOptions& options)
    : loop_(&loop), state_(std::make_unique<State>()) {
  std::vector<std::string> assignments = environment_entries();
  std::erase_if(assignments, [&](const std::string& entry) {
    return !options.inherits_variables ||
           options.variables.contains(entry.substr(0, entry.find('=')));
  });
  for (const auto& [name, value] : options.variables) {
    assignments.push_back(fmt::format("{}={}", name, value));
  }
  std::vector<int> given = descriptors;
  Pipe alive = options.folder.empty() ? Pipe() : make_pipe(JudgesEnd::write);
  if (alive.read) {
    command.insert(command.begin(), {"/bin/sh", "-c", kGroupScript, options.folder});
    given.push_back(alive.read.get());
    state_->watchdog = std::move(alive.write);
  }
  // Asio can deliver a queued event of a closed descriptor to the next one that it watches.
  // Boost.Process would take that for the child's end, and block until the child really ends.
  loop.poll();
  pid_t pid = 0;
  if (const int error = Spawner().spawn(pid, pointers_to(command).data(), given,
                                        pointers_to(assignments).data(), !options.folder.empty())) {
    throw HostError("cannot start " + command.front(), error);
  }
  try {
    state_->process.emplace(loop.context().io.get_executor(), pid);
  } catch (const boost::system::system_error&) {
    ::kill(pid, SIGKILL);
    ::waitpid(pid, nullptr, 0);
    throw HostError("cannot watch " + command.front(), EMFILE);
  }
  state_->process->async_wait([this](error_code /*error*/, int /*code*/) {
    status_ = ExitStatus::from_wait_status(state_->process->native_exit_code());
    // The pid may now go to another child, which the destructor of `process` would kill.
    state_->process->detach();
  });
}

Child::~Child() { wait(); }

int Child::pid() const { return state_->process->id(); }

void Child::kill() {
  if (!status_ && pid() > 0) {
    ::kill(state_->watchdog ? -pid() : pid(), SIGKILL);
  }
  state_->watchdog.close();
}

void replace_process(Command command) {
  ::execv(command.front().c_str(), pointers_to(command).data());
  throw HostError("cannot start " + command.front(), errno);
}

void set_up_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGCHLD, SIG_DFL);
  // If a standard stream is closed, a log must not open in its place.
  for (int stream = 0; stream < 3; ++stream) {
    if (::fcntl(stream, F_GETFD) < 0) {
      ::open(kNullDevice, O_RDWR);
    }
  }
  // Where the system's own tools are missing or too old, Agon brings some. The spare ones come
  // last, so that the user's own Python wins.
  if (const fs::path own = install_prefix() / "libexec/agon"; fs::exists(own / "bin")) {
    const std::string given = environment("PATH");
    const std::string path =
        fmt::format("{0}/bin:{1}:{0}/spare", own.string(), given.empty() ? "/usr/bin:/bin" : given);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there are no threads yet
    ::setenv("PATH", path.c_str(), 1);
  }
}

std::string shell_quote(const std::string& word) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_./:=,+@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) {
    return word;
  }
  return fmt::format("'{}'", boost::replace_all_copy(word, "'", R"('\'')"));
}

}  // namespace agon::judge

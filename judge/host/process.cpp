#include "judge/host/places.hpp"
#include "judge/host/process.hpp"

#include <agon/protocol/errors.hpp>
#include <agon/protocol/text.hpp>

#include <boost/asio/io_context.hpp>
#include <boost/process/v2/process.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

namespace agon {
namespace {

namespace bp = boost::process::v2;

/// Gives the child exactly the wanted descriptors. Boost's own initializers leak some, and its
/// bind_fd crashes when optimised.
struct PlaceDescriptors {
  std::vector<Fd> copies;  ///< Numbered above every target, so that dup2 overwrites none of them.
  std::vector<Fd> fillers;

  explicit PlaceDescriptors(const std::vector<int>& descriptors) {
    const auto count = static_cast<int>(descriptors.size());
    for (const int descriptor : descriptors) {
      if (!copies.emplace_back(::fcntl(descriptor, F_DUPFD_CLOEXEC, count))) {
        throw HostError("cannot copy a descriptor", errno);
      }
    }
    // Occupy the free targets, lest the launcher's own error pipe land on one.
    for (Fd filler(::dup(copies[0].get())); filler && filler.get() < count;
         filler = Fd(::dup(copies[0].get()))) {
      fillers.push_back(std::move(filler));
    }
  }

  boost::system::error_code on_setup(bp::posix::default_launcher& launcher,
                                     const bp::filesystem::path& /*program*/,
                                     const char* const*& /*argv*/) const {
    for (int target = 3; std::cmp_less(target, copies.size()); ++target) {
      launcher.fd_whitelist.push_back(target);
    }
    return {};
  }

  boost::system::error_code on_exec_setup(bp::posix::default_launcher& /*launcher*/,
                                          const bp::filesystem::path& /*program*/,
                                          const char* const*& /*argv*/) const {
    if (::close_range(3, ~0U, CLOSE_RANGE_CLOEXEC) != 0) {
      return {errno, boost::system::system_category()};
    }
    int target = 0;
    for (const Fd& copy : copies) {
      ::dup2(copy.get(), target++);
    }
    // The judge ignores these, and that would be inherited.
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGXFSZ, SIG_DFL);
    return {};
  }
};

}  // namespace

Child::Child(const Command& command, const std::vector<int>& descriptors,
             const std::optional<std::vector<std::string>>& variables) {
  bp::posix::default_launcher launcher;
  std::vector<const char*> pointers;
  if (variables) {
    for (const std::string& variable : *variables) {
      pointers.push_back(variable.c_str());
    }
    pointers.push_back(nullptr);
    launcher.env = pointers.data();
  }
  boost::system::error_code error;
  try {
    // A context of its own: the launcher tells its context of the fork, in the child too.
    boost::asio::io_context context;
    launcher(context.get_executor(), error, command.front(),
             Command(command.begin() + 1, command.end()), PlaceDescriptors(descriptors))
        .detach();
  } catch (const boost::system::system_error& thrown) {
    error = thrown.code();
  }
  pid_ = std::max(launcher.pid, 0);
  if (error) {
    if (pid_ != 0) {
      ::kill(pid_, SIGKILL);
    }
    wait();
    throw HostError("cannot start " + command.front(), error.value());
  }
}

int Child::wait() {
  int status = 0;
  while (pid_ != 0 && ::waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  pid_ = 0;
  return status;
}

Captured capture(Command command) {
  if (command.front().find('/') == std::string::npos) {
    const auto found = find_program(command.front());
    if (!found) {
      throw HostError(command.front() + " is not on the PATH");
    }
    command.front() = found->string();
  }
  // Standard error goes to a file in memory, so that neither stream can block the other.
  const Fd err(::memfd_create("stderr", MFD_CLOEXEC));
  if (!err) {
    throw HostError("cannot start " + command.front(), errno);
  }
  Pipe out = make_pipe();
  Child child(command, {open_file("/dev/null", O_RDONLY).get(), out.write.get(), err.get()});
  out.write.close();
  Captured captured{.out = read_all(out.read)};
  captured.status = child.wait();
  ::lseek(err.get(), 0, SEEK_SET);
  captured.err = read_all(err);
  return captured;
}

std::string describe_exit(int wait_status) {
  if (WIFSIGNALED(wait_status)) {
    const char* name = ::sigabbrev_np(WTERMSIG(wait_status));
    return cat("was killed by signal ", WTERMSIG(wait_status),
               name != nullptr ? cat(" (SIG", name, ')') : "");
  }
  return cat("exited with status ", WEXITSTATUS(wait_status));
}

std::string shell_quote(const std::string& word) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("-_./:=,+@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return quoted + '\'';
}

std::string shell_line(const Command& command) {
  Command words;
  std::ranges::transform(command, std::back_inserter(words), shell_quote);
  return join(words, " ");
}

}  // namespace agon

#include "judge/platform/asio_stream.hpp"
#include "judge/platform/boost_process.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/platform/system.hpp"
#include "judge/platform/windows/command.hpp"
#include "judge/platform/windows/handles.hpp"

#include <boost/asio/windows/stream_handle.hpp>
#include <boost/process/v2/start_dir.hpp>
#include <boost/process/v2/stdio.hpp>

#include <mmsystem.h>

#include <mutex>

namespace agon::judge {
namespace {

namespace bp = boost::process::v2;

std::wstring wide(const std::string& text) {
  return bp::detail::conv_string<wchar_t>(text.data(), text.size());
}

/// All processes in a job end when its last handle closes, and so also when the judge is killed.
OwnedHandle make_job() {
  OwnedHandle job(::CreateJobObjectW(nullptr, nullptr), &::CloseHandle);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                sizeof limits) == 0) {
    throw HostError("cannot make a job for a process: " + last_error().message());
  }
  return job;
}

/// Each NAME=VALUE is followed by a zero. Windows ignores the case of names.
std::wstring environment_block(const ChildOptions& options) {
  std::map<std::string, std::string> entries;
  for (const std::string& entry : options.inherits_variables ? environment_entries() : Command()) {
    entries[lower_case(entry.substr(0, entry.find('=', 1)))] = entry;
  }
  for (const auto& [name, value] : options.variables) {
    entries[lower_case(name)] = fmt::format("{}={}", name, value);
  }
  std::wstring block;
  for (const auto& [name, entry] : entries) {
    block.append(wide(entry)).push_back(L'\0');
  }
  return block;
}

/// For the launcher of Boost.Process: the child joins the job before it runs.
struct InJob {
  HANDLE job;
  std::wstring variables;

  error_code on_setup(bp::windows::default_launcher& launcher,
                      const bp::filesystem::path& /*program*/, const std::wstring& /*line*/) {
    // In a group of its own it gets no Ctrl-C, which would look like its own fault.
    launcher.creation_flags |=
        CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT;
    launcher.environment = variables.data();
    return {};
  }

  void on_success(bp::windows::default_launcher& launcher, const bp::filesystem::path& /*program*/,
                  const std::wstring& /*line*/) const {
    ::AssignProcessToJobObject(job, launcher.process_information.hProcess);
    ::ResumeThread(launcher.process_information.hThread);
  }
};

}  // namespace

std::string ExitStatus::text() const {
  // The codes of crashes have their top bit set, and are known by their hexadecimal digits.
  return code < 0 ? fmt::format("crashed with status 0x{:08X}", static_cast<std::uint32_t>(code))
                  : fmt::format("exited with status {}", code);
}

bool ExitStatus::was_ended_from_outside() const {
  return static_cast<DWORD>(code) == STATUS_CONTROL_C_EXIT;
}

ExitStatus ExitStatus::from_wait_status(int status) { return {.code = status}; }

// Only a named pipe can be used in the background, as Asio does. Children expect a plain end.
Pipe make_pipe(JudgesEnd end) {
  constexpr DWORD kBufferBytes = 65536;
  const bool reads = end == JudgesEnd::read;
  const std::string name = R"(\\.\pipe\agon-)" + random_token();
  Fd ours = descriptor_of(
      ::CreateNamedPipeA(name.c_str(),
                         (reads ? PIPE_ACCESS_INBOUND : PIPE_ACCESS_OUTBOUND) |
                             FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                         PIPE_REJECT_REMOTE_CLIENTS, 1, kBufferBytes, kBufferBytes, 0, nullptr));
  Fd theirs = descriptor_of(
      ::CreateFileA(name.c_str(), reads ? GENERIC_WRITE | FILE_READ_ATTRIBUTES : GENERIC_READ, 0,
                    nullptr, OPEN_EXISTING, 0, nullptr));
  if (!ours || !theirs) {
    throw HostError("cannot make a pipe: " + last_error().message());
  }
  return reads ? Pipe{std::move(ours), std::move(theirs)}
               : Pipe{std::move(theirs), std::move(ours)};
}

std::unique_ptr<Stream> open_stream(EventLoop& loop, Fd fd) {
  try {
    asio::windows::stream_handle end(loop.context().io, copy_handle(fd.get()).release());
    return std::make_unique<AsioStream<decltype(end)>>(std::move(end));
  } catch (const boost::system::system_error& error) {
    throw HostError("cannot watch a descriptor", error.code().value());
  }
}

struct Child::State {
  OwnedHandle job = make_job();
  std::optional<bp::process> process;
};

Child::Child(EventLoop& loop, Command command, const std::vector<int>& descriptors,
             const ChildOptions& options)
    : loop_(&loop), state_(std::make_unique<State>()) {
  const fs::path folder = options.folder.empty() ? fs::current_path() : options.folder;
  const auto path = options.variables.find("PATH");
  command =
      command_for_windows(std::move(command), folder,
                          path != options.variables.end() ? path->second : environment("PATH"));
  std::vector<std::wstring> arguments;
  std::transform(command.begin() + 1, command.end(), std::back_inserter(arguments), wide);
  try {
    // A child inherits every handle that allows it. These copies do, but only under the lock.
    static std::mutex launching;
    const std::scoped_lock lock(launching);
    const std::array streams{copy_handle(descriptors.at(0)), copy_handle(descriptors.at(1)),
                             copy_handle(descriptors.at(2))};
    state_->process.emplace(loop.context().io.get_executor(),
                            bp::filesystem::path(wide(command[0])), arguments,
                            bp::process_stdio{streams[0].get(), streams[1].get(), streams[2].get()},
                            bp::process_start_dir(folder.wstring()),
                            InJob{state_->job.get(), environment_block(options)});
  } catch (const boost::system::system_error& error) {
    throw InputError(
        fmt::format("cannot run {}: {}", printable(command[0]), error.code().message()));
  }
  state_->process->async_wait(
      [this](error_code /*error*/, int code) { status_ = ExitStatus::from_wait_status(code); });
}

Child::~Child() { wait(); }

int Child::pid() const { return static_cast<int>(state_->process->id()); }

void Child::kill() { ::TerminateJobObject(state_->job.get(), 1); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems change the command.
void replace_process(Command /*command*/) {
  throw InputError("this command does not work on Windows. Use Linux, macOS or WSL for it");
}

void set_up_process() {
  ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);  // Children then open no dialog.
  ::timeBeginPeriod(1);  // Otherwise every wait is rounded up to 16 ms.
  ::SetConsoleOutputCP(CP_UTF8);
  for (const int stream : {0, 1, 2}) {
    ::SetHandleInformation(handle_of(stream), HANDLE_FLAG_INHERIT, 0);
    if (DWORD mode = 0; stream > 0 && ::GetConsoleMode(handle_of(stream), &mode) != 0) {
      ::SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    } else if (stream > 0) {
      ::_setmode(stream, O_BINARY);
    }
  }
}

std::string shell_quote(const std::string& word) {
  // For people to paste into cmd or PowerShell. No path on Windows holds a double quote.
  return !word.empty() && word.find_first_of(" &()'^;,$`{}#") == std::string::npos
             ? word
             : '"' + word + '"';
}

}  // namespace agon::judge

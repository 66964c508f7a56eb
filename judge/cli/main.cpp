#include "judge/cli/commands.hpp"
#include "judge/platform/process.hpp"
#include "judge/platform/report.hpp"
#include "judge/platform/text.hpp"
#include "judge/store/agent.hpp"

#include <iostream>
#include <sstream>

namespace agon::judge::cli {
namespace {

const std::vector<CommandGroup> kGroups{
    {"Commands to begin with",
     {&kGamesCommand, &kNewCommand, &kMatchCommand, &kReplayCommand, &kDoctorCommand}},
    {"Commands for writing an agent",
     {&kCheckCommand, &kBuildCommand, &kDebugCommand, &kReviewCommand, &kCompareCommand,
      &kLeagueCommand, &kTuneCommand, &kTrainCommand, &kSelfplayCommand}},
    {"Commands for taking part in a contest",
     {&kSubmitCommand, &kDownloadCommand, &kPackCommand, &kImportCommand}},
    {"Commands for organisers",
     {&kTournamentCommand, &kContestCommand, &kKitCommand, &kAmendCommand, &kGradesCommand,
      &kReportsCommand, &kPublishCommand}},
    {"Commands for any event's folder",
     {&kStandingsCommand, &kSiteCommand, &kServeCommand, &kVerifyCommand, &kResumeCommand,
      &kWorkerCommand}}};

/// Holds standard output until it is flushed, so that a failure can join the command's document.
class JsonOutput : public std::stringbuf {
 public:
  JsonOutput() : terminal_(std::cout.rdbuf(this)) {}
  JsonOutput(const JsonOutput&) = delete;
  JsonOutput& operator=(const JsonOutput&) = delete;
  ~JsonOutput() override {
    std::cout.flush();
    std::cout.rdbuf(terminal_);
  }

  void add_error(const char* kind, const std::string& message) {
    if (has_written_) {
      return;
    }
    OrderedJson document = OrderedJson::parse(str(), nullptr, /*allow_exceptions=*/false);
    document = document.is_object() ? document : OrderedJson::object();
    document["error"] = {{"kind", kind}, {"message", message}};
    str(json_line(document));
  }

 protected:
  int sync() override {
    const std::string held = str();
    str("");
    has_written_ = has_written_ || !held.empty();
    return terminal_->sputn(held.data(), std::ssize(held)) == std::ssize(held)
               ? terminal_->pubsync()
               : -1;
  }

 private:
  std::streambuf* terminal_;
  bool has_written_ = false;
};

int run_command(int argc, char** argv) {
  const int status = parse_and_run(
      "Play, judge and replay matches between game-playing programs.", kGroups,
      {"agon games", "agon match elimination greedy sampled", "agon match --help"}, argc, argv);
  if (!std::cout.flush() && errno != EPIPE) {
    throw HostError("cannot write to standard output", errno);
  }
  return status;
}

int run_and_report(int argc, char** argv) {
  std::optional<JsonOutput> json;
  if (std::count(argv, argv + argc, std::string_view("--json")) > 0) {
    json.emplace();
  }
  const auto fail = [&](const char* kind, const std::string& message, int status) {
    if (json) {
      json->add_error(kind, message);
    }
    std::cout.flush();
    report::error(message);
    return status;
  };
  try {
    return run_command(argc, argv);
  } catch (const BuildError& error) {
    return fail("build", error.what(), kExitBadInput);
  } catch (const InputError& error) {
    return fail("input", error.what(), kExitBadInput);
  } catch (const GameError& error) {
    return fail("game", error.what(), kExitHostFailed);
  } catch (const fs::filesystem_error& error) {
    const int cause = error_number_of(error.code());
    const std::string message =
        fmt::format("cannot use {}: {}", printable(error.path1().string()), error.code().message());
    return cause == ELOOP || cause == ENOTDIR || cause == EISDIR || cause == ENAMETOOLONG
               ? fail("input", message, kExitBadInput)
               : fail("host", message, kExitHostFailed);
  } catch (const std::exception& error) {
    return fail("host", error.what(), kExitHostFailed);
  }
}

}  // namespace
}  // namespace agon::judge::cli

int main(int argc, char** argv) {
  agon::judge::set_up_process();
  return agon::judge::cli::run_and_report(argc, argv);
}

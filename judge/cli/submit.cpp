#include "judge/cli/commands.hpp"
#include "judge/contest/client.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/revision.hpp"
#include "judge/view/terminal/table.hpp"

#include <thread>

namespace agon::judge::cli {
namespace {

constexpr const char* kTokenHelp = "From your team's page (default: the variable AGON_TOKEN)";

contest::ContestClient client_for(const std::string& address, const std::string& token) {
  return {address, token.empty() ? environment("AGON_TOKEN") : token};
}

struct SubmitArguments : Arguments {
  std::string& path =
      positional("PATH", "A source file, a folder or an archive; PATH@REV takes it from git");
  std::string& address = text<std::string>("--to", "URL", "The contest's address");
  std::string& token = text<std::string>("--token", "TOKEN", kTokenHelp);
  bool& no_wait = flag("--no-wait", "Do not wait for the build and the trial");
  bool& json = json_flag();
};

int run_submit(const SubmitArguments& arguments) {
  const contest::ContestClient client = client_for(arguments.address, arguments.token);
  if (client.address.empty()) {
    throw InputError("give --to URL, the contest's address");
  }
  const std::int64_t id = client.upload(path_or_revision(arguments.path));
  Json state{{"id", id}, {"status", "queued"}};
  if (!arguments.no_wait) {
    report::info(fmt::format(
        "The contest has submission {}. Waiting for its build and trial; Ctrl-C does not cancel it",
        id));
  }
  constexpr std::chrono::milliseconds kLongestPause{3000};
  for (std::chrono::milliseconds pause{200};
       !arguments.no_wait && state["status"] != "accepted" && state["status"] != "rejected";
       pause = std::min(pause * 3 / 2, kLongestPause)) {
    std::this_thread::sleep_for(pause);
    state = parse_json(client.get(fmt::format("api/submissions/{}", id)));
    report::status(has_field(state, "place_in_queue")
                       ? fmt::format("number {} in the queue", int_field(state, "place_in_queue"))
                       : "being checked");
  }
  const auto text = [&](const char* key) {
    return indented(trim(field_or(state, key, string_field, std::string())), "  ");
  };
  print_outcome(arguments.json, state, "Submission {} is {}.\n{}{}", id,
                printable(string_field(state, "status")), text("detail"), text("log"));
  return state["status"] == "rejected" ? kExitCheckFailed : 0;
}

struct DownloadArguments : Arguments {
  std::string& address = positional("URL", "The contest's address");
  std::string& token = text<std::string>("--token", "TOKEN", kTokenHelp);
  std::string& out = text<std::string>(
      "--out", "DIR", "The folder for the logs; those that it has are not fetched again");
  bool& only_losses = flag("--losses", "Only the matches that your team lost");
  bool& json = json_flag();
};

int run_download(const DownloadArguments& arguments) {
  const contest::ContestClient client = client_for(arguments.address, arguments.token);
  if (arguments.out.empty()) {
    throw InputError("give --out DIR, the folder for the logs");
  }
  const std::vector<std::string> logs = client.download(arguments.out, arguments.only_losses);
  print_outcome(arguments.json, {{"folder", arguments.out}, {"logs", logs}},
                "{} has {} logs of this season. Step through one with: agon replay LOG\n",
                printable(arguments.out), logs.size());
  return 0;
}

}  // namespace

const Subcommand kDownloadCommand(
    "download", "Download your team's logs from a contest", run_download,
    {"agon download https://contest.example.org --token TOKEN --losses --out lost"});

const Subcommand kSubmitCommand(
    "submit", "Upload an agent to a contest", run_submit,
    {"agon submit mybot --to https://contest.example.org --token TOKEN"});

}  // namespace agon::judge::cli

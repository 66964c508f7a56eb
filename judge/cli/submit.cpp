#include "judge/cli/commands.hpp"
#include "judge/contest/client.hpp"
#include "judge/platform/locations.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/revision.hpp"
#include "judge/view/terminal/table.hpp"

#include <iostream>
#include <thread>

namespace agon::judge::cli {
namespace {

struct SubmitArguments {
  std::string path;
  contest::ContestClient client;
  bool no_wait = false;
  bool json = false;
};

int run_submit(SubmitArguments& arguments) {
  contest::ContestClient& client = arguments.client;
  client.token = client.token.empty() ? environment("AGON_TOKEN") : client.token;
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
  report::status("");
  const auto text = [&](const char* key) {
    return indented(trim(field_or(state, key, string_field, std::string())), "  ");
  };
  std::cout << (arguments.json ? json_line(state)
                               : fmt::format("Submission {} is {}.\n{}{}", id,
                                             printable(string_field(state, "status")),
                                             text("detail"), text("log")));
  return state["status"] == "rejected" ? kExitCheckFailed : 0;
}

struct DownloadArguments {
  contest::ContestClient client;
  std::string out;
  bool only_losses = false;
  bool json = false;
};

int run_download(DownloadArguments& arguments) {
  contest::ContestClient& client = arguments.client;
  client.token = client.token.empty() ? environment("AGON_TOKEN") : client.token;
  if (arguments.out.empty()) {
    throw InputError("give --out DIR, the folder for the logs");
  }
  const std::vector<std::string> logs = client.download(arguments.out, arguments.only_losses);
  std::cout << (arguments.json
                    ? json_line({{"folder", arguments.out}, {"logs", logs}})
                    : fmt::format(
                          "{} has {} logs of this season. Step through one with: agon replay LOG\n",
                          printable(arguments.out), logs.size()));
  return 0;
}

}  // namespace

void add_download(Parser& parser) {
  auto [command, arguments] =
      parser.command("download", "Download your team's logs from a contest", run_download);
  command.positional("URL", arguments->client.address, "The contest's address")
      .text("--token", "TOKEN", arguments->client.token,
            "From your team's page (default: the variable AGON_TOKEN)")
      .text("--out", "DIR", arguments->out,
            "The folder for the logs; those that it has are not fetched again")
      .flag("--losses", arguments->only_losses, "Only the matches that your team lost")
      .json(arguments->json)
      .examples({"agon download https://contest.example.org --token TOKEN --losses --out lost"});
}

void add_submit(Parser& parser) {
  auto [command, arguments] = parser.command("submit", "Upload an agent to a contest", run_submit);
  command
      .positional("PATH", arguments->path,
                  "A source file, a folder or an archive; PATH@REV takes it from git")
      .text("--to", "URL", arguments->client.address, "The contest's address")
      .text("--token", "TOKEN", arguments->client.token,
            "From your team's page (default: the variable AGON_TOKEN)")
      .flag("--no-wait", arguments->no_wait, "Do not wait for the build and the trial")
      .json(arguments->json)
      .examples({"agon submit mybot --to https://contest.example.org --token TOKEN"});
}

}  // namespace agon::judge::cli

#include "judge/game/driver.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge {
namespace {

/// Advice for an agent whose last output shows that the sandbox was in its way; else empty.
std::string sandbox_hint(const Agent& agent, std::string_view last_output) {
  const auto mentions = [&](std::initializer_list<std::string_view> signs) {
    return agent.is_process() && agent.launch.sandboxed &&
           std::ranges::any_of(
               signs, [&](auto sign) { return last_output.find(sign) != std::string_view::npos; });
  };
  if (mentions({"Read-only file system", "EROFS"})) {
    return fmt::format(
        "\nIn the sandbox an agent can write only to /tmp and to its own folder. Of its own files, "
        "it can change the first {} MiB.",
        init::kCopiedMegabytes);
  }
  if (mentions({"No space left on device", "ENOSPC"})) {
    return fmt::format(
        "\nIn the sandbox an agent can write {} MiB to its own folder, and {} MiB to /tmp.",
        kWorkMegabytes, kTmpMegabytes);
  }
  if (mentions({"Network is unreachable", "failure in name resolution", "UnknownHostException",
                "EAI_AGAIN"})) {
    return "\nThe sandbox has no network. Put what the agent downloads into its folder.";
  }
  if (mentions({"No module named"}) && !agent.recipe.is_script) {
    return "\nIf that is a package, list it in a requirements.txt; the organiser must offer it "
           "with --packages. If it is your own module, put it in the agent's folder.";
  }
  // Do not look whether the host has the file: the hint would tell a stranger.
  if (!mentions({"No such file", "No module named", "Cannot find module", "ENOENT", "NoSuchFile",
                 ": not found", "command not found"})) {
    return "";
  }
  return fmt::format(
      "\nThe sandbox may be hiding a file that it wants: it shows only the system's programs and "
      "{}. Whoever runs the judge can show it more with --mount DIR.",
      fs::is_directory(agent.files) ? "the agent's folder. Put the file in that folder"
                                    : "this one file. Put the agent's files in a folder with a "
                                      "main.py or an agent.toml and give the folder");
}

}  // namespace

std::string turn_in_words(int turn) {
  return turn == kStartUpTurn ? "during start-up" : fmt::format("on turn {}", turn);
}

ForfeitRecord MatchContext::forfeit(int turn, int seat, const Response& fault) {
  require_intact(agents[seat]);
  if (hooks.on_forfeit) {
    hooks.on_forfeit(turn, seat, fault);
  }
  std::string detail = fmt::format("{} {}{}{}.", fault.text, turn_in_words(turn),
                                   fault.reason.empty() ? "" : ": ", fault.reason);
  detail.front() = static_cast<char>(std::toupper(detail.front()));
  if (const std::string& started = agents[seat].recipe.started; !started.empty()) {
    detail += fmt::format(" The judge started {}.", printable(started));
  }
  if (const std::string printed = players[seat].output().last_lines(); !printed.empty()) {
    detail +=
        fmt::format(" Its last output:\n{}{}", printed,
                    fault.verdict == Verdict::crash ? sandbox_hint(agents[seat], printed) : "");
  }
  return {turn, seat, fault.verdict, std::move(detail)};
}

ForfeitRecord MatchContext::absence(int seat) const {
  if (!agents[seat].failure.empty()) {
    return {kStartUpTurn, seat, Verdict::build, agents[seat].failure};
  }
  return {kStartUpTurn, seat, Verdict::timeout,
          fmt::format("Did not connect within {} ms.", hosting.connect_ms)};
}

void MatchContext::log_output() {
  for (Player& player : players) {
    log.add_all(player.output().take_start());
  }
}

std::vector<Player*> MatchContext::all_players() {
  std::vector<Player*> all;
  std::ranges::transform(players, std::back_inserter(all), [](Player& each) { return &each; });
  return all;
}

}  // namespace agon::judge

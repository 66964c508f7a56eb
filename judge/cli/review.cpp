#include "judge/cli/commands.hpp"
#include "judge/cli/consent.hpp"
#include "judge/cli/match_flags.hpp"
#include "judge/match/review.hpp"
#include "judge/platform/report.hpp"
#include "judge/store/prepare.hpp"
#include "judge/view/terminal/progress.hpp"
#include "judge/view/terminal/table.hpp"
#include "judge/view/web/timeline.hpp"

namespace agon::judge::cli {
namespace {

struct ReviewArguments : Arguments {
  std::string& log = positional("LOG", kLogHelp);
  std::string& agent = positional("AGENT", kAgentHelp);
  std::optional<int>& seat = integer("--seat", 0, 1000, "Only this seat's moves (default: all)");
  std::optional<int>& move_ms =
      integer("--move-ms", 1, kLongestLimitMs,
              "The reviewer's time for a move (default: twice the match's)");
  std::optional<int>& ahead = integer("--ahead", 0, 1'000'000,
                                      "Moves that it plays on to weigh a move (default: a round, "
                                      "or to the end if moves do not score)");
  std::optional<int>& memory_mb =
      integer("--memory-mb", 1, kMostMemoryMb, "Its memory (default: the match's)");
  std::optional<int>& cores = integer("--cores", 1, kMostCores, "Its cores (default: the match's)");
  int& jobs = integer("-j,--jobs", 1, 1024, "Moves at once (default: one for each core)", 0);
  OptionalText& html =
      text("--html", "FILE", "The page with the marks (default: NAME-review.html, after the log)");
  bool& force = flag("--force", "Overwrite that page");
  GivenSettings& given = hosting_flags(*this);
  bool& json = json_flag();
  OptionalText& game = game_flag(*this);
};

/// Twice the longest time that a seat had for a move, and no bank.
Limits reviewers_limits(const ReviewArguments& arguments, const HeaderRecord& header) {
  Limits limits = header.limits;
  for (int seat = 0; seat < std::ssize(header.agents); ++seat) {
    limits.move_ms = std::max(limits.move_ms, header.limits_of(seat).move_ms);
  }
  return {arguments.move_ms.value_or(2 * std::clamp(limits.move_ms, 1, kLongestLimitMs / 2)), 0,
          std::max(limits.start_ms, Limits().start_ms),
          arguments.memory_mb.value_or(limits.memory_mb),
          arguments.cores.value_or(std::max(1, limits.cores))};
}

ReviewSettings review_settings(const ReviewArguments& arguments, const HeaderRecord& header) {
  ReviewSettings settings{.log = arguments.log,
                          .game = game_of_log(arguments.log, {arguments.game}),
                          .limits = reviewers_limits(arguments, header),
                          .seat = arguments.seat};
  Hosting& hosting = settings.hosting = hosting_of(arguments.given, settings.game.get());
  hosting.sandbox = uses_sandbox(!hosting.sandbox);
  require_range("--seat", arguments.seat.value_or(0), 0, std::ssize(header.agents) - 1);
  settings.jobs = Execution{.jobs = arguments.jobs}.jobs_for(settings.limits.cores);
  settings.reviewer =
      ready_agents(settings.game->agent_home(), {arguments.agent}, hosting, settings.limits,
                   arguments.log, Use::one_match, settings.game->shared_files())
          .front();
  if (!settings.reviewer.is_process() || settings.reviewer.recipe.protocol != kDefaultProtocol) {
    throw InputError(
        fmt::format("{} cannot review. A reviewer is a program that speaks Agon's own protocol, "
                    "since no other can put it in any position",
                    settings.reviewer.name));
  }
  return settings;
}

OrderedJson opinion_json(const Opinion& opinion) {
  return {{"turn", opinion.turn},         {"seat", opinion.seat},
          {"played", opinion.played},     {"preferred", opinion.preferred},
          {"differs", opinion.differs()}, {"loss", json_number(opinion.loss)},
          {"note", opinion.note},         {"numbers", opinion.numbers},
          {"fault", opinion.fault}};
}

struct SeatReview {
  int seat = 0;
  std::string agent;
  int moves = 0;
  int same = 0;
  double loss = 0;  ///< Summed over the moves that lost something.
};

std::vector<SeatReview> by_seat(const std::vector<Opinion>& opinions, const HeaderRecord& header) {
  std::vector<SeatReview> seats;
  seats.reserve(header.agents.size());
  for (const AgentRecord& agent : header.agents) {
    seats.push_back({static_cast<int>(seats.size()), agent.name});
  }
  for (const Opinion& opinion : opinions) {
    SeatReview& seat = seats.at(opinion.seat);
    seat.moves += opinion.fault.empty() ? 1 : 0;
    seat.same += opinion.played == opinion.preferred ? 1 : 0;
    seat.loss += std::max(0.0, opinion.loss);
  }
  std::erase_if(seats, [](const SeatReview& each) { return each.moves == 0; });
  return seats;
}

std::string review_text(std::vector<Opinion> opinions, const HeaderRecord& header) {
  constexpr std::size_t kListedLosses = 8;
  const auto rounded = [](double value) { return number_text(std::round(value * 100) / 100); };
  Table seats("rlrrr");
  seats.add({"seat", "agent", "moves", "agreed", "lost"});
  for (const SeatReview& each : by_seat(opinions, header)) {
    seats.add({fmt::to_string(each.seat), each.agent, fmt::to_string(each.moves),
               fmt::to_string(each.same), rounded(each.loss)});
  }
  std::erase_if(opinions, [](const Opinion& each) { return each.loss <= 0; });
  std::ranges::stable_sort(opinions, std::greater(), &Opinion::loss);
  opinions.resize(std::min(opinions.size(), kListedLosses));
  Table losses("rlllr");
  losses.add({"turn", "agent", "played", "preferred", "lost"});
  for (const Opinion& each : opinions) {
    losses.add({fmt::to_string(each.turn), header.agents[each.seat].name, each.played_text,
                each.preferred_text, rounded(each.loss)});
  }
  return fmt::format("{}\n{}\n", seats.text(),
                     opinions.empty() ? "It found no better move.\n" : losses.text());
}

std::string review_page(const ReviewSettings& settings, const std::vector<Opinion>& opinions) {
  web::TimelineOptions shown{.audience = Audience::organiser()};
  for (const Opinion& each : opinions) {
    if (each.fault.empty()) {
      shown.opinions[each.turn] = {{"by", settings.reviewer.name},
                                   {"seat", each.seat},
                                   {"text", each.preferred_text},
                                   {"action", each.preferred},
                                   {"differs", each.differs()},
                                   {"missed", each.loss},
                                   {"note", each.note}};
    }
  }
  return web::replay_page(*settings.game, settings.log, shown);
}

int run_review(const ReviewArguments& arguments) {
  const HeaderRecord header = LogReader(arguments.log).header();
  const fs::path page =
      arguments.html.value_or(fs::path(arguments.log).stem().string() + "-review.html");
  // The page is checked first, because a review can take minutes.
  if (real_path(page) == real_path(arguments.log) || fs::is_directory(page)) {
    throw InputError("--html takes the name of a new file, such as review.html");
  }
  if (!arguments.force && fs::exists(page)) {
    throw_file_error("create", page, EEXIST);
  }
  if (!fs::is_directory(real_path(page).parent_path())) {
    throw_file_error("create", page, ENOENT);
  }
  ReviewSettings settings = review_settings(arguments, header);
  const LogSurvey survey = survey_log(settings.log, settings.game, settings.seat);
  if (survey.moves == 0) {
    throw InputError(fmt::format("{} has no move to review", printable(arguments.log)));
  }
  settings.ahead = arguments.ahead.value_or(survey.usual_ahead);
  ProgressBar progress("moves reviewed");
  const std::vector<Opinion> opinions =
      review_match(settings, [&](long done) { progress.update(done, survey.moves); });
  report::status("");
  const auto has_fault = [](const Opinion& each) { return !each.fault.empty(); };
  if (const auto first = std::ranges::find_if(opinions, has_fault); first != opinions.end()) {
    const auto faults = std::ranges::count_if(opinions, has_fault);
    const std::string text =
        fmt::format("{} failed on {} of {} moves. On turn {} it {}", settings.reviewer.name, faults,
                    survey.moves, first->turn, first->fault);
    if (faults == survey.moves) {
      throw InputError(text);
    }
    report::warning(text);
  }
  write_file(page, review_page(settings, opinions), arguments.force);
  const auto seat_json = [](const SeatReview& each) {
    return OrderedJson{{"seat", each.seat},
                       {"agent", each.agent},
                       {"moves", each.moves},
                       {"agreed", each.same},
                       {"loss", json_number(each.loss)}};
  };
  print_outcome(arguments.json,
                {{"reviewer", settings.reviewer.name},
                 {"move_ms", settings.limits.move_ms},
                 {"ahead", settings.ahead},
                 {"page", page.string()},
                 {"seats", json_list(by_seat(opinions, header), seat_json)},
                 {"moves", json_list(opinions, opinion_json)}},
                "{}Open in a browser: {}\n", review_text(opinions, header),
                printable(real_path(page).string()));
  return 0;
}

}  // namespace

const Subcommand kReviewCommand("review",
                                "Have an agent go through a match, and mark where it disagrees",
                                run_review,
                                {"agon review lost.jsonl search --seat 0 --move-ms 200",
                                 "agon review lost.jsonl mybot:depth=6 --html why.html"});

}  // namespace agon::judge::cli

#include "judge/platform/report.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/view/web/http.hpp"
#include "judge/view/web/human.hpp"
#include "judge/view/web/page.hpp"
#include "judge/view/web/timeline.hpp"

#include <condition_variable>
#include <thread>

namespace agon::judge::web {
namespace {

/// A page that takes longer to show the moves since its last turn is taken to be closed.
constexpr std::chrono::seconds kMaxShowTime{15};
/// An open page has the result well within this time.
constexpr std::chrono::seconds kUsualDeliveryTime{3};
constexpr std::size_t kMaxWaitingPages = 16;
constexpr std::size_t kMaxOfferedMoves = 2000;

HeaderRecord without_hidden_options(HeaderRecord header, const GameInfo& game) {
  for (const std::string& name : game.hidden_options) {
    header.options.erase(name);
  }
  return header;
}

}  // namespace

/// The match as one person sees it. It outlives the player, so the page learns how the match ended.
class HumanPage final : public MatchWatcher {
 public:
  HumanPage(const MatchContext& match, const Player::Options& player)
      : seat_(player.seat),
        is_clocked_(player.clocked),
        type_(match.game),
        game_(match.game->start(match.setup())),
        scorecard_(match.game->info(), match.header),
        // An opponent's notes may give its plans away.
        timeline_(type_->info(), without_hidden_options(match.header, type_->info()),
                  {.audience = {{match.header.agents[seat_].name}},
                   .seed = !has_secrets(),
                   .viewer = seat_}),
        renderer_(renderer_of(*match.game)),
        server_(match.hosting.listen, 0, std::bind_front(&HumanPage::answer, this)),
        thread_([this] { server_.run(); }) {}
  ~HumanPage() override { server_.stop(); }

  [[nodiscard]] std::string address() const { return server_.address() + token_ + '/'; }
  [[nodiscard]] bool is_visited() const { return visited_; }

  void ask(const Request& request) {
    const std::scoped_lock lock(mutex_);
    if (const auto* turn = std::get_if<TurnMessage>(&request)) {
      asked_ = turn->turn;
      legal_ = type_->is_built_in() ? Json() : named_moves(turn->observation);
      time_up_ = after_ms(Clock::now(), 1.0 * turn->time_ms + turn->bank_ms);
      publish();
    } else if (std::holds_alternative<StartMessage>(request)) {
      response_.emplace();  // A person who has opened the page is ready.
    }
  }

  std::optional<Response> take_response() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(response_, std::nullopt);
  }

  void on_round(const std::vector<Play>& round) override {
    std::unique_lock lock(mutex_);
    asked_.reset();
    timeline_.add(round, game_.referee->outcome().scores, *game_.presenter,
                  [&] { return scorecard_.advance(*game_.referee, round); });
    publish();
    // No clock runs between rounds. So the person's time starts once the page has shown the moves.
    if (shown_ && std::ranges::count(game_.referee->to_move(), seat_) > 0 &&
        !request_arrived_.wait_for(lock, kMaxShowTime,
                                   [this] { return shown_ >= timeline_.rounds(); })) {
      shown_.reset();
    }
  }

  void on_result(const ResultRecord& result) override {
    const std::scoped_lock lock(mutex_);
    timeline_.finish(result);
    finished_ = true;
    publish();
  }

  void deliver_result(Instant give_up) {
    std::unique_lock lock(mutex_);
    const auto is_delivered = [this] { return !visited_ || delivered_; };
    if (!request_arrived_.wait_for(lock, kUsualDeliveryTime, is_delivered) && is_browser_) {
      report::info(fmt::format("The result stays at {} for {:.0f} s more, or until Ctrl-C",
                               address(), std::max(0.0, ms_between(Clock::now(), give_up) / 1000)));
      request_arrived_.wait_until(lock, give_up, is_delivered);
    }
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));  // For the last answer to be sent.
  }

 private:
  [[nodiscard]] bool has_secrets() const { return type_->info().secret_seed; }

  /// For each action that the observation lists as "legal": the action and its name.
  [[nodiscard]] Json named_moves(const Json& observation) const {
    if (!has_field(observation, "legal") || !observation["legal"].is_array()) {
      return {};
    }
    const Json& legal = observation["legal"];
    const Json names = observation.value("names", Json());
    Json moves = Json::array();
    for (std::size_t i = 0; i < std::min(legal.size(), kMaxOfferedMoves); ++i) {
      const bool is_named =
          names.is_array() && names.size() == legal.size() && names[i].is_string();
      try {
        moves.push_back(Json::array(
            {legal[i], is_named ? names[i] : Json(game_.presenter->describe(seat_, legal[i]))}));
      } catch (const InputError&) {
        continue;  // The referee refuses an action that it lists, so it is not offered.
      }
    }
    return moves;
  }

  void answer(const HttpRequest& request, const HttpReply& reply) {
    const std::size_t slash = request.path.find('/');
    if (slash == std::string::npos || !same_token(request.path.substr(0, slash), token_)) {
      reply(HttpResponse::not_found());
      return;
    }
    const std::string what = request.path.substr(slash + 1);
    const std::size_t from = request.number("from").value_or(0);
    const std::scoped_lock lock(mutex_);
    visited_ = true;
    if (request.is_post) {
      reply(take_post(what, request));
    } else if (what == "story" && request.number("after") == revision_) {
      waiting_.emplace_back(from, reply);
      if (waiting_.size() > kMaxWaitingPages) {
        waiting_.pop_front();
      }
    } else if (what == "story") {
      delivered_ = delivered_ || (finished_ && !is_browser_);
      reply(HttpResponse::json(story(from)));
    } else if (what == "service_worker.js") {
      reply({200, kAgonWorker, "text/javascript"});
    } else if (what.empty()) {
      reply(HttpResponse::html(
          Page{.kind = "human", .data = story(0), .renderer = renderer_}.html()));
    } else {
      reply(HttpResponse::not_found());
    }
    request_arrived_.notify_all();
  }

  std::string story(std::size_t from) {
    const std::string goal = game_.presenter->goal();
    const double clock_ms = std::max(0.0, std::round(ms_between(Clock::now(), time_up_)));
    return timeline_.json(game_.referee->outcome().scores, *game_.presenter, from,
                          {{"seat", seat_},
                           {"asked", asked_ ? Json(*asked_) : Json()},
                           {"legal", asked_ ? legal_ : Json()},
                           {"revision", revision_},
                           {"goal", goal.empty() ? type_->info().summary : goal},
                           {"remaining", game_.presenter->remaining(seat_)},
                           {"clocked", is_clocked_},
                           {"clock_ms", is_clocked_ && asked_ ? Json(clock_ms) : Json()}});
  }

  /// Tells the pages that are waiting that something has changed.
  void publish() {
    ++revision_;
    for (const auto& [from, reply] : std::exchange(waiting_, {})) {
      reply(HttpResponse::json(story(from)));
    }
  }

  HttpResponse take_post(const std::string& what, const HttpRequest& request) {
    if (what == "move" || (what == "preview" && !has_secrets())) {
      return take_move(request.body, /*is_preview=*/what == "preview");
    }
    if (what == "shown") {
      is_browser_ = true;
      shown_ = std::max(shown_, request.number("rounds"));
    } else if (what == "stored") {
      delivered_ = finished_;
    } else {
      return HttpResponse::not_found();
    }
    return HttpResponse::json("{}");
  }

  HttpResponse take_move(const std::string& body, bool is_preview) {
    if (!asked_) {
      return {409, "It is not your turn."};
    }
    try {
      const Json action = game_.referee->check(seat_, read_reply(body, *asked_).action);
      if (is_preview) {
        return HttpResponse::json(json_text(game_.presenter->preview(action, seat_)));
      }
      response_ = {.reply = {*std::exchange(asked_, std::nullopt), action}};
      publish();
      return HttpResponse::json("{}");
    } catch (const InputError& error) {
      return {400, fmt::format("That move cannot be played: {}.", error.what())};
    }
  }

  int seat_;
  bool is_clocked_;
  GamePtr type_;
  std::string token_ = random_token();
  std::atomic<bool> visited_ = false;

  std::mutex mutex_;
  std::condition_variable request_arrived_;
  RunningGame game_;
  Scorecard scorecard_;
  Timeline timeline_;
  std::string renderer_;
  std::optional<int> asked_;  ///< The turn for which a move is wanted.
  Json legal_;                ///< From named_moves(), for that turn.
  Instant time_up_;           ///< For that move, if the seat is on the clock.
  std::optional<Response> response_;
  bool finished_ = false;

  std::size_t revision_ = 0;  ///< Counts the changes to the story.
  /// Requests for the next change, each with the first step that it wants.
  std::deque<std::pair<std::size_t, HttpReply>> waiting_;
  bool is_browser_ = false;  ///< Whether the page's script has run. Other clients only poll.
  /// How many rounds the page has shown. Nothing while no page seems to be open.
  std::optional<std::size_t> shown_;
  bool delivered_ = false;

  HttpServer server_;
  std::jthread thread_;
};

namespace {

/// It never hangs up, because a closed page can be opened again.
struct PageChannel final : Channel {
  explicit PageChannel(HumanPage& shown) : page(&shown) {}
  bool arrived() override { return page->is_visited(); }

  HumanPage* page;
};

/// Requests go to the page and moves come back as values, so no bytes are needed.
struct PageCodec final : Codec {
  explicit PageCodec(HumanPage& shown) : page(&shown) {}

  std::optional<std::string> encode(const Request& request) override {
    page->ask(request);
    return "";
  }

  std::optional<Response> decode(std::string_view /*bytes*/, CapturedOutput& /*output*/) override {
    return page->take_response();
  }

  HumanPage* page;
};

}  // namespace

void HumanSeats::add(MatchContext& match, const Player::Options& options) {
  const auto page = pages_[options.seat] = std::make_shared<HumanPage>(match, options);
  report::info(
      fmt::format("To play as {}, open {}", match.agents[options.seat].name, page->address()));
  match.watchers.push_back(page);
  match.players.emplace_back(match.loop, std::make_unique<PageChannel>(*page),
                             std::make_unique<PageCodec>(*page), options);
}

void HumanSeats::deliver_results(int max_ms) const {
  const Instant give_up = after_ms(Clock::now(), max_ms);
  for (const auto& [seat, page] : pages_) {
    page->deliver_result(give_up);
  }
}

}  // namespace agon::judge::web

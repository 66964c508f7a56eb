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

HeaderRecord without_hidden_options(HeaderRecord header, const GameInfo& game) {
  for (const std::string& name : game.hidden_options) {
    header.options.erase(name);
  }
  return header;
}

/// The match as one person sees it. It outlives the player, so the page learns how the match ended.
class HumanPage final : public MatchWatcher {
 public:
  HumanPage(const MatchContext& match, int seat)
      : seat_(seat),
        has_secrets_(match.game->info().secret_seed),
        game_(match.game->start(match.setup())),
        card_(match.game->info(), match.header),
        // An opponent's notes may give its plans away.
        timeline_(without_hidden_options(match.header, match.game->info()),
                  {.notes = false, .seed = !has_secrets_, .viewer = seat}),
        renderer_(renderer_of(*match.game)),
        server_(match.hosting.listen, 0,
                [this](const HttpRequest& request) { return answer(request); }),
        thread_([this] { server_.run(); }) {}
  ~HumanPage() override { server_.stop(); }

  [[nodiscard]] std::string address() const { return server_.address() + token_ + '/'; }
  [[nodiscard]] bool is_visited() const { return visited_; }

  void ask(const Request& request) {
    const std::scoped_lock lock(mutex_);
    if (const auto* turn = std::get_if<TurnMessage>(&request)) {
      asked_ = turn->turn;
    } else if (std::holds_alternative<StartMessage>(request)) {
      response_.emplace();  // A person who has opened the page is ready.
    }
  }

  std::optional<Response> take_response() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(response_, std::nullopt);
  }

  void on_round(const std::vector<Play>& round) override {
    const std::scoped_lock lock(mutex_);
    asked_.reset();
    timeline_.add(round, game_.referee->outcome().scores, *game_.presenter,
                  [&] { return card_.advance(*game_.referee, round); });
  }

  void on_result(const ResultRecord& result) override {
    std::unique_lock lock(mutex_);
    timeline_.finish(result);
    finished_ = true;
    // An open page asks several times a second. If no request comes soon, it has been closed.
    page_updated_.wait_for(lock, std::chrono::seconds(3),
                           [this] { return !visited_ || page_has_result_; });
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));  // For that answer to be sent.
  }

 private:
  HttpResponse answer(const HttpRequest& request) {
    const std::size_t slash = request.path.find('/');
    if (slash == std::string::npos || !same_token(request.path.substr(0, slash), token_)) {
      return HttpResponse::not_found();
    }
    const std::string what = request.path.substr(slash + 1);
    const std::scoped_lock lock(mutex_);
    visited_ = true;
    if (request.is_post && (what == "move" || (what == "preview" && !has_secrets_))) {
      return take_move(request.body, /*is_preview=*/what == "preview");
    }
    if (!what.empty() && what != "story") {
      return HttpResponse::not_found();
    }
    const std::string json =
        timeline_.json(game_.referee->outcome().scores, *game_.presenter, request.from(),
                       {{"seat", seat_}, {"asked", asked_ ? Json(*asked_) : Json()}});
    page_has_result_ = finished_;
    page_updated_.notify_all();
    return what.empty() ? HttpResponse::html(
                              Page{.kind = "human", .data = json, .renderer = renderer_}.html())
                        : HttpResponse::json(json);
  }

  HttpResponse take_move(const std::string& body, bool is_preview) {
    if (!asked_) {
      return {409, "It is not your turn."};
    }
    try {
      const Json action = game_.referee->check(seat_, read_reply(body, *asked_).action);
      if (is_preview) {
        return HttpResponse::json(json_text(game_.presenter->scene(&action, seat_)));
      }
      response_ = {.reply = {*std::exchange(asked_, std::nullopt), action}};
      return HttpResponse::json("{}");
    } catch (const InputError& error) {
      return {400, fmt::format("That move cannot be played: {}.", error.what())};
    }
  }

  int seat_;
  bool has_secrets_;
  std::string token_ = random_token();
  std::atomic<bool> visited_ = false;

  std::mutex mutex_;
  std::condition_variable page_updated_;
  RunningGame game_;
  Scorecard card_;
  Timeline timeline_;
  std::string renderer_;
  std::optional<int> asked_;  ///< The turn for which a move is wanted.
  std::optional<Response> response_;
  bool finished_ = false;
  bool page_has_result_ = false;

  HttpServer server_;
  std::jthread thread_;
};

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

  std::optional<Response> decode(std::string_view /*bytes*/, KeptOutput& /*output*/) override {
    return page->take_response();
  }

  HumanPage* page;
};

}  // namespace

void add_human(MatchContext& match, const Player::Options& options) {
  const auto page = std::make_shared<HumanPage>(match, options.seat);
  report::info(
      fmt::format("To play as {}, open {}", match.agents[options.seat].name, page->address()));
  match.watchers.push_back(page);
  match.players.emplace_back(match.loop, std::make_unique<PageChannel>(*page),
                             std::make_unique<PageCodec>(*page), options);
}

}  // namespace agon::judge::web

#include "judge/host/report.hpp"
#include "judge/host/secrets.hpp"
#include "judge/web/http.hpp"
#include "judge/web/human.hpp"
#include "judge/web/page.hpp"
#include "judge/web/story.hpp"

#include <agon/protocol/messages.hpp>
#include <agon/protocol/text.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace agon::web {
namespace {

HeaderRecord seen_header(const MatchSettings& settings) {
  HeaderRecord header = header_of(settings);
  for (const std::string& name : settings.game->info().hidden_options) {
    header.options.erase(name);
  }
  return header;
}

/// The match as one person sees it. It outlives the seat, so that the page also learns how it
/// ended.
class Desk final : public MatchWatcher {
 public:
  Desk(const MatchSettings& settings, int seat, Fd to_judge)
      : seat_(seat),
        has_secrets_(settings.game->info().secret_seed),
        to_judge_(std::move(to_judge)),
        referee_(settings.game->start(settings.options, settings.seed,
                                      static_cast<int>(settings.agents.size()))),
        card_(settings.game->info(), header_of(settings)),
        // An opponent's notes may give its plans away.
        story_(seen_header(settings), {.notes = false, .seed = !has_secrets_, .viewer = seat}),
        renderer_(renderer_of(*settings.game)),
        server_(settings.hosting.listen, 0,
                [this](const HttpRequest& request) { return answer(request); }),
        thread_([this] { server_.run(); }) {}

  ~Desk() override { server_.stop(); }

  [[nodiscard]] std::string address() const { return server_.address() + token_ + '/'; }

  bool is_visited() {
    const std::scoped_lock lock(mutex_);
    return visited_;
  }

  /// Takes a line of the protocol.
  void hear(std::string_view line) {
    const Json message = parse_json(line);
    const std::scoped_lock lock(mutex_);
    if (message["type"] == "start") {
      write_all(to_judge_, kReadyLine, "a pipe");
    } else if (message["type"] == "turn") {
      asked_ = int_field(message, "turn");
    }
  }

  void on_round(const std::vector<Play>& round) override {
    const std::scoped_lock lock(mutex_);
    asked_.reset();
    story_.add(round, *referee_, &card_);
  }

  void on_result(const ResultRecord& result) override {
    std::unique_lock lock(mutex_);
    story_.finish(result);
    finished_ = true;
    // A page asks several times a second; if none has soon, it has been closed.
    told_.wait_for(lock, std::chrono::seconds(3), [this] { return !visited_ || end_told_; });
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
      return take(request.body, /*is_preview=*/what == "preview");
    }
    if (!what.empty() && what != "story") {
      return HttpResponse::not_found();
    }
    const std::string story = story_.json(*referee_, request.from())
                                  .number("seat", seat_)
                                  .raw("asked", asked_ ? cat(*asked_) : "null")
                                  .object();
    end_told_ = finished_;
    told_.notify_all();
    return what.empty() ? HttpResponse::html(
                              Page{.kind = "human", .data = story, .renderer = renderer_}.html())
                        : HttpResponse::json(story);
  }

  HttpResponse take(const std::string& body, bool is_preview) {
    if (!asked_) {
      return {409, "It is not your turn."};
    }
    try {
      const Json action = referee_->check(seat_, read_reply(body, *asked_).action);
      if (is_preview) {
        return HttpResponse::json(referee_->scene_for(seat_, &action));
      }
      write_all(to_judge_, to_line(Reply{*std::exchange(asked_, std::nullopt), action}), "a pipe");
      return HttpResponse::json("{}");
    } catch (const InputError& error) {
      return {400, cat("That move cannot be played: ", error.what(), '.')};
    }
  }

  int seat_;
  bool has_secrets_;
  std::string token_ = random_token();
  Fd to_judge_;
  std::mutex mutex_;
  std::condition_variable told_;
  std::unique_ptr<Referee> referee_;
  Scorecard card_;
  Story story_;
  std::string renderer_;
  std::optional<int> asked_;
  bool visited_ = false;
  bool finished_ = false;
  bool end_told_ = false;
  HttpServer server_;
  std::jthread thread_;
};

class HumanSeat final : public Seat {
 public:
  HumanSeat(EventLoop& loop, Fd replies, Desk& desk)
      : replies_(loop, std::move(replies)), desk_(&desk) {}

  bool arrived() override { return desk_->is_visited(); }
  void begin_turn(std::string_view bytes) override { desk_->hear(bytes); }
  bool flush() override { return true; }
  std::string_view read(bool insist) override { return replies_.read(insist); }
  /// A closed page is no crash: the address can be opened again.
  bool hung_up() override { return false; }
  std::string describe_hang_up() override { return "left"; }
  bool close() override { return true; }

 private:
  Stream replies_;
  Desk* desk_;
};

}  // namespace

std::unique_ptr<Seat> open_human_seat(EventLoop& loop, const MatchSettings& settings, int seat,
                                      MatchWatchers& watchers) {
  Pipe pipe = make_pipe();
  auto desk = std::make_unique<Desk>(settings, seat, std::move(pipe.write));
  report::info(cat("To play as ", settings.agents.at(seat)->name, ", open ", desk->address()));
  auto human = std::make_unique<HumanSeat>(loop, std::move(pipe.read), *desk);
  watchers.push_back(std::move(desk));
  return human;
}

}  // namespace agon::web

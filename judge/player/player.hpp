// The judge's side of one agent. Every agent is a Player, whatever its channel, protocol and game,
// and so is a build. This is the only place that rules on time and memory.
#pragma once

#include "judge/platform/channel.hpp"
#include "judge/player/clock.hpp"
#include "judge/player/codec.hpp"

#include <span>

namespace agon::judge {

/// A player runs only between resume() and the next pause() or response, and is charged only for
/// that time. No call waits: the owner calls poll() and waits on the loop, as await_all() does.
class Player {
 public:
  struct Options {
    int seat = 0;
    Limits limits;        ///< Only `move_ms`, `memory_mb` and `cores` count here.
    bool clocked = true;  ///< Otherwise time is measured, but no limit is enforced.
  };

  /// `channel` is null for an agent that could not be built.
  Player(EventLoop& loop, std::unique_ptr<Channel> channel, std::unique_ptr<Codec> codec,
         const Options& options)
      : loop_(&loop),
        channel_(std::move(channel)),
        codec_(std::move(codec)),
        options_(options),
        output_(options.seat) {}

  Codec& codec() { return *codec_; }
  CapturedOutput& output() { return output_; }
  /// False for an agent that could not be built, and after dismiss().
  [[nodiscard]] bool is_present() const { return channel_ != nullptr; }
  bool has_arrived() { return channel_ && channel_->arrived(); }
  auto system_limits() { return channel_->system_limits(); }

  // Each of the next three lets the agent run, and poll() then gives its response.

  /// Sends a request. One limit covers writing the request and reading the answer.
  void ask(int turn, const Request& request, const TimeLimit& limit);
  /// The response is `ok` when the agent stops using the CPU, or after `max_ms`.
  void let_settle(int turn, double max_ms);
  /// Sends a last message and closes the agent's input. The response is `ok` when it has exited.
  void say_goodbye(int turn, const Request& request, const TimeLimit& limit = {});

  /// While the agent runs: its answer or its fault, after which it is paused. Otherwise, and until
  /// then, nothing. Throws HostError if the host kept the agent from running.
  std::optional<Response> poll();
  /// When poll() must be called again, even if no I/O completes.
  [[nodiscard]] Instant next_poll() const {
    return clock_ ? clock_->next_reading() : Instant::max();
  }

  // The steps of ask(), for games in which an agent may get and send several messages in one move.

  /// Starts a new move, in which nothing has been used yet.
  void set_limit(const TimeLimit& limit);
  /// The request reaches the agent when it is next resumed. Returns false if the protocol has no
  /// such message.
  bool send(const Request& request);
  void resume(int turn);
  void pause();
  /// The time charged since set_limit().
  [[nodiscard]] double used_ms() const { return used_ms_; }
  /// Whether it has answered since it was last sent something or given time. If it is then resumed
  /// and says nothing more, it is charged only its CPU time, because it was rightly waiting.
  [[nodiscard]] bool has_answered() const { return answered_; }
  /// Drops the answers that it has written and that poll() has not returned.
  void discard_answers();

  /// Whether the last response was a message, even one that came too late.
  [[nodiscard]] bool has_replied() const { return has_replied_; }
  /// Whether a message came after say_goodbye(), which shows that it was stuck in a buffer.
  [[nodiscard]] bool spoke_late() const { return spoke_late_; }

  /// Ends the agent at once.
  void dismiss();
  /// As in Channel.
  void set_quick(std::optional<int> core) {
    if (channel_) {
      channel_->set_quick(core);
    }
  }
  /// Like dismiss() for a paused agent, but its process lives on in the returned channel.
  std::unique_ptr<Channel> release();

 private:
  enum class Awaited : std::uint8_t { answer, idleness, exit };

  void run(int turn, Awaited awaited, const TimeLimit& limit);
  bool receive();
  void drain();
  std::optional<Response> read_clock(Instant now, bool has_hung_up);

  Response finish(Instant now, Response response);
  void require_sure_timeout();
  [[nodiscard]] Response lateness(const Usage& usage) const;
  [[nodiscard]] std::optional<Response> memory_fault(const Usage& usage) const;

  EventLoop* loop_;
  std::unique_ptr<Channel> channel_;
  std::unique_ptr<Codec> codec_;
  Options options_;
  CapturedOutput output_;

  TimeLimit limit_;
  double used_ms_ = 0;
  /// Of the time charged for this move, or drawn from the bank before, the part that may have been
  /// waiting for a core.
  double doubtful_ms_ = 0;
  double doubtful_bank_ms_ = 0;
  double read_again_ms_ = Usage().read_again_ms;
  std::optional<TurnClock> clock_;  ///< Set while the agent runs.
  Awaited awaited_ = Awaited::answer;
  IdleWatch idle_watch_;
  double settle_ms_ = 0;

  std::string unsent_;
  std::optional<Response> message_;  ///< Decoded, and not yet returned by poll().
  bool is_starting_ = true;
  bool answered_ = false;
  bool has_replied_ = false;
  bool spoke_late_ = false;
};

/// Polls the players until none of them runs any more, or until `give_up`. Returns their responses
/// in the same order; one that has not responded by then gets a timeout.
std::vector<Response> await_all(EventLoop& loop, std::span<Player* const> players,
                                Instant give_up = Instant::max());

}  // namespace agon::judge

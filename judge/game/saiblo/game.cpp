#include "judge/game/driver.hpp"
#include "judge/game/playback.hpp"
#include "judge/game/saiblo/game.hpp"
#include "judge/platform/secrets.hpp"

namespace agon::judge::saiblo {
namespace {

/// A relayed log has no moves. A round is one message of an AI, and its position is what the AIs
/// were sent just before.
class ExchangePlayback final : public Playback {
 public:
  using Playback::Playback;

  const std::vector<Play>& next_round() override {
    for (std::optional<LogReader::Record> record; round_.empty() && (record = reader_.next());) {
      std::visit([this](const auto& each) { take(each); }, *record);
    }
    return round_;
  }

  void advance(const MoveWatcher& /*each_move*/) override {
    round_.clear();
    sent_.lines.clear();
    ++turn_;
  }

  std::vector<double> scores() override {
    std::vector<double> scores(header().agents.size());
    for (std::size_t seat = 0; logged_ && seat < std::min(scores.size(), logged_->seats.size());
         ++seat) {
      scores[seat] = logged_->seats[seat].score;
    }
    return scores;
  }

  [[nodiscard]] int turn() const override { return logged_ ? logged_->turns : turn_; }
  Presenter& presenter() override { return sent_; }
  [[nodiscard]] bool shows_positions() const override { return false; }
  ResultRecord computed_result() override {
    throw InputError("the log is cut off, and a Saiblo game has no scores before its end");
  }

 private:
  struct SentMessages final : Presenter {
    std::string draw(const Json* /*next*/, bool /*color*/) override { return ""; }
    std::string describe(int /*seat*/, const Json& action) override {
      return "sends " + excerpt(action.get<std::string>(), kMaxNoteBytes);
    }
    OrderedJson scene(const Json* /*next*/, std::optional<int> /*viewer*/) override {
      return {{"text", join(lines, "\n")}};
    }

    std::vector<std::string> lines;
  };

  void take(const Play& play) { round_ = {play}; }
  void take(const ResultRecord& result) { logged_ = result; }

  void take(const OutputRecord& output) {
    if (on_output) {
      on_output(output);
    }
  }

  void take(const ExchangeRecord& message) {
    if (on_exchange) {
      on_exchange(message);
    } else if (message.to >= 0) {
      sent_.lines.push_back(
          fmt::format("To {}: {}", header().agents[message.to].name, trim(message.bytes)));
    } else if (message.from >= 0) {
      take(MoveRecord{turn_, message.from, message.bytes, 0, message.ms});
    }
  }

  std::vector<Play> round_;
  SentMessages sent_;
  int turn_ = 0;
};

class SaibloGame final : public ExternalGame {
 public:
  using ExternalGame::ExternalGame;

  /// A Saiblo game cannot declare whether it has secrets, so Agon assumes that it has.
  [[nodiscard]] bool may_have_secrets() const override { return true; }
  [[nodiscard]] std::string renderer() const override { return ""; }
  void try_setup(const GameSetup& /*setup*/) const override { prepare(); }

  [[nodiscard]] std::string starter_name() const override {
    throw InputError(
        info().name +
        " is a Saiblo game, with a protocol of its own. Start from that game's sample AI");
  }

  /// The logic gets its seed as a JSON number, which many languages read as a double.
  [[nodiscard]] std::string derive_seed(const std::string& seed,
                                        const std::string& purpose) const override {
    return std::to_string(derive_number(seed, purpose) >> 16U);
  }

  /// Every AI speaks the game's own protocol, whatever its manifest says.
  [[nodiscard]] std::unique_ptr<Codec> codec(const std::string& /*protocol*/,
                                             const Json& /*options*/) const override {
    const Dialect::Traits traits = dialect(1)->traits();
    return std::make_unique<FrameCodec>(traits.ai, traits.length);
  }

  [[nodiscard]] std::unique_ptr<GameDriver> driver(MatchContext& match) const override {
    return make_relay(match, *this, dialect(match.seats()));
  }

  [[nodiscard]] RunningGame start(const GameSetup& /*setup*/) const override {
    throw InputError(info().name +
                     " is a Saiblo game, whose logic cannot be put in a position. Its logs hold "
                     "the raw exchanges, which `agon replay LOG` prints. A person can play it only "
                     "in its own web player");
  }

  [[nodiscard]] std::unique_ptr<Playback> open_log(const fs::path& log) const override {
    return std::make_unique<ExchangePlayback>(log);
  }

  [[nodiscard]] ExportedRecord export_record(const std::string& format,
                                             const fs::path& log) const override {
    require_choice("format", format, {"saiblo"});
    if (!fs::is_regular_file(replay_file_of(log))) {
      throw InputError(
          fmt::format("there is no {}: the logic wrote no replay, or it was not moved with the log",
                      replay_file_of(log).string()));
    }
    return {read_all(open_file(replay_file_of(log)), SIZE_MAX)};
  }

 private:
  [[nodiscard]] std::unique_ptr<Dialect> dialect(int seats) const {
    return make_dialect(manifest().protocol == "saiblo-uniform", seats);
  }
};

}  // namespace

GamePtr make_game(GameOrigin origin, GameSearch search) {
  GameManifest& manifest = origin.manifest;
  if (manifest.info.secret_seed || !manifest.renderer.empty()) {
    throw InputError(
        fmt::format(R"({}: a Saiblo game takes no "secrets" and no "renderer"; leave them out)",
                    (origin.folder / "game.toml").string()));
  }
  // A move limit of 0 means that the logic sets the limits.
  if (!manifest.table.contains("move_ms")) {
    manifest.limits.move_ms = manifest.info.move_ms = 0;
  }
  return std::make_shared<SaibloGame>(std::move(origin), std::move(search));
}

}  // namespace agon::judge::saiblo

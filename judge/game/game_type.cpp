#include "judge/game/game_type.hpp"
#include "judge/game/replay.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/roles.hpp"

namespace agon::judge {

GameSetup setup_of(const HeaderRecord& header, std::stop_token stop) {
  return {.options = header.options,
          .seed = header.seed,
          .seats = static_cast<int>(header.agents.size()),
          .stop = std::move(stop),
          .position = header.context.value("position", Json()),
          .in_process = header.context.contains("in_process"),
          .map = read_map(header.context)};
}

std::string GameType::derive_seed(const std::string& seed, const std::string& purpose) const {
  return info().secret_seed ? derive_text(seed, purpose)
                            : std::to_string(derive_number(seed, purpose));
}

Agent GameType::seated(const Agent& agent, int /*seat*/) const { return in_role(agent, ""); }

std::unique_ptr<Codec> GameType::codec(const std::string& protocol, const Json& options) const {
  return make_codec(protocol, is_built_in() ? info().name : "", options);
}

std::unique_ptr<Playback> GameType::open_log(const fs::path& log) const {
  return std::make_unique<Replay>(log, shared_from_this());
}

}  // namespace agon::judge

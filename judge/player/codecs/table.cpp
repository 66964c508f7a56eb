// The list of agent protocols. A new one is a file in this folder and an entry here.
#include "judge/player/codecs/line_codec.hpp"
#include "judge/player/codecs/saiblo_frames.hpp"

namespace agon::judge {

std::vector<std::string> protocol_names() {
  // Botzone's two forms become JSON lines in the agent's sandbox.
  return {kDefaultProtocol, "saiblo", "text", "uci", "gtp", "botzone", "botzone-simple"};
}

std::unique_ptr<Codec> make_codec(const std::string& protocol, const std::string& game,
                                  const Json& options) {
  if (protocol == "saiblo") {
    return saiblo::make_elimination_codec(game, options);
  }
  if (protocol != kDefaultProtocol && !game.empty()) {
    throw InputError(fmt::format("{} takes no agent with protocol = \"{}\"", game, protocol));
  }
  const bool is_plain_text = protocol == "text" || protocol == "uci" || protocol == "gtp";
  return is_plain_text ? make_plain_text_codec(protocol, options) : make_json_lines_codec();
}

}  // namespace agon::judge

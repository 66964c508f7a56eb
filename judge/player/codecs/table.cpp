// The list of agent protocols. A new one is a file in this folder and an entry here.
#include "judge/player/codecs/json_lines.hpp"
#include "judge/player/codecs/plain_text.hpp"
#include "judge/player/codecs/saiblo_elimination.hpp"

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
  if (protocol == "uci") {
    return make_uci_codec(options);
  }
  if (protocol == "gtp") {
    return make_gtp_codec(options);
  }
  return protocol == "text" ? make_text_codec() : make_json_lines_codec();
}

}  // namespace agon::judge

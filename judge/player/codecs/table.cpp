// The list of agent protocols. A new one is a file in this folder and an entry here.
#include "judge/player/codecs/json_lines.hpp"
#include "judge/player/codecs/saiblo_elimination.hpp"

namespace agon::judge {

std::vector<std::string> protocol_names() { return {kDefaultProtocol, "saiblo"}; }

std::unique_ptr<Codec> make_codec(const std::string& protocol, const std::string& game,
                                  const Json& options) {
  return protocol == "saiblo" ? saiblo::make_elimination_codec(game, options)
                              : make_json_lines_codec();
}

}  // namespace agon::judge

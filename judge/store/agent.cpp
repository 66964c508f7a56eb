#include "judge/store/agent.hpp"

namespace agon::judge {

Limits Hosting::limits_of(const std::string& name, const Limits& common) const {
  const auto own = agent_limits.find(name);
  if (own == agent_limits.end()) {
    return common;
  }
  Json limits = OrderedJson(common);
  limits.update(own->second);
  return read_limits(limits);
}

void Agent::throw_if_failed(std::string_view lead) const {
  if (has_build_failed) {
    throw BuildError(cat(lead, ": ", failure));
  }
  if (!failure.empty()) {
    throw InputError(cat(lead, ": ", failure));
  }
}

}  // namespace agon::judge

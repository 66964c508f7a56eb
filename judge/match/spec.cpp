#include "judge/match/spec.hpp"
#include "judge/platform/secrets.hpp"
#include "judge/store/prepare.hpp"

namespace agon::judge {
namespace {

std::string id_of(const GameType& game) {
  return game.hash().empty() ? game.info().name : game.hash();
}

}  // namespace

std::string to_line(const MatchSpec& spec) {
  const auto seat = [](const SeatSpec& each) {
    return OrderedJson{{"name", each.name},
                       {"agent", each.agent},
                       {"typed", each.typed},
                       {"parameters", each.parameters}};
  };
  return json_line({{"id", spec.id},
                    {"game", spec.game},
                    {"options", spec.options},
                    {"seed", spec.seed},
                    {"limits", spec.limits},
                    {"seats", json_list(spec.seats, seat)},
                    {"labels", spec.labels}});
}

MatchSpec read_match_spec(const Json& json) {
  std::vector<SeatSpec> seats;
  for (const Json& seat : array_field(json, "seats")) {
    seats.push_back({string_field(seat, "name"), string_field(seat, "agent"),
                     string_field(seat, "typed"), to_assignments(field(seat, "parameters"))});
  }
  return {string_field(json, "id"),   string_field(json, "game"),         field(json, "options"),
          string_field(json, "seed"), read_limits(field(json, "limits")), seats,
          field(json, "labels")};
}

Assignments MatchSettings::by_name() const {
  Assignments settings = to_assignments(OrderedJson(limits));
  settings.insert({{"game", game->info().name},
                   {"sandbox", hosting.sandbox ? "on" : "off"},
                   {"clock", hosting.clock ? "on" : "off"}});
  return settings;
}

MatchSpec MatchSettings::spec(std::string id, std::string match_seed,
                              std::vector<SeatSpec> seats) const {
  return {std::move(id), id_of(*game), options, std::move(match_seed), limits, std::move(seats)};
}

ProgramStore::ProgramStore(const MatchSettings& settings)
    : game_(settings.game), hosting_(settings.hosting) {}

SeatSpec ProgramStore::add(const Agent& agent) {
  // Outside the sandbox an agent can read the files around it, so its place counts as content.
  const std::string place = hosting_.sandbox ? "" : agent.source.string();
  const std::string id =
      Hasher()
          .add(agent.hash)
          .add(agent.failure)
          .add(fmt::format("{} {} {}", static_cast<int>(agent.kind), agent.port, place))
          .hex();
  const std::scoped_lock lock(mutex_);
  agents_.try_emplace(id, agent);
  return {agent.name, id, agent.spec};
}

std::vector<SeatSpec> ProgramStore::add(const std::vector<Agent>& agents) {
  std::vector<SeatSpec> seats(agents.size());
  std::ranges::transform(agents, seats.begin(), [this](const Agent& each) { return add(each); });
  return seats;
}

GamePtr ProgramStore::game(const std::string& id) const {
  if (id != id_of(*game_)) {
    throw HostError(fmt::format("the game {} is not on this machine", excerpt(id)));
  }
  return game_;
}

Agent ProgramStore::agent(const SeatSpec& seat) const {
  const std::scoped_lock lock(mutex_);
  const auto found = agents_.find(seat.agent);
  if (found == agents_.end()) {
    throw HostError(fmt::format("that version of {} is not on this machine", seat.name));
  }
  Agent agent =
      seat.parameters.empty() ? found->second : with_parameters(found->second, seat.parameters);
  agent.name = seat.name;
  agent.spec = seat.typed;
  return agent;
}

}  // namespace agon::judge
